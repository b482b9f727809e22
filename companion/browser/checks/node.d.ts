// The little of Node.js that compiler/run.mjs uses.
declare const process: {argv: string[]; exit(status: number): never};
declare module "node:fs" {
  function readFileSync(path: string | URL, encoding?: "utf8"): string | Uint8Array;
  function writeFileSync(path: string, content: Uint8Array): void;
}
declare module "node:path" {
  function join(...parts: string[]): string;
}
declare module "node:url" {
  function pathToFileURL(path: string): URL;
}
