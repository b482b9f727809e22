// What Flutter and Flet put on the page, or look for there.
declare var flet: Record<string, any>;
declare var _flutter: {buildConfig: object; loader: {load(options: object): Promise<void>}};
declare var jsConnect: (app: string, args: unknown, receive: (packet: Uint8Array) => void) => Promise<void>;
declare var jsSend: (app: string, packet: Uint8Array<ArrayBuffer>) => void;
declare var jsDisconnect: () => void;

// Between picker.js, connection.js and python.js.
declare var picking: Promise<void> | undefined;
declare var isConnected: (() => Promise<boolean>) | undefined;
interface WindowEventMap {
  "ttr-photo": CustomEvent<{name: string; pixels: Uint8Array<ArrayBuffer>}>;
}

// Only in some browsers.
interface Navigator {
  standalone?: boolean;
  connection?: {saveData?: boolean; type?: string};
}
declare namespace Intl {
  const v8BreakIterator: unknown;
}
