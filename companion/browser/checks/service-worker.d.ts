// The build puts this above the script.
declare const RELEASE: {
  page: string;
  files: {path: string; size: number; sha256: string; renderer: string | null; later: boolean; optional: boolean}[];
};

// TypeScript knows a service worker's scope, but takes the global names to be a plain worker's.
declare const registration: ServiceWorkerRegistration;
declare const clients: Clients;
declare const skipWaiting: ServiceWorkerGlobalScope["skipWaiting"];
declare function addEventListener<K extends keyof ServiceWorkerGlobalScopeEventMap>(
  type: K,
  listener: (event: ServiceWorkerGlobalScopeEventMap[K]) => void,
): void;
