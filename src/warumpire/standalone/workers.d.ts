// What the service worker uses of TypeScript's WebWorker library, which cannot be loaded beside DOM.

declare function importScripts(...urls: string[]): void;

interface ServiceWorkerGlobalScope {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(): Promise<{ url: string; postMessage: MessagePort["postMessage"] }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: { waitUntil(done: Promise<void>): void }) => void): void;
  addEventListener(type: "fetch", listener: (event: { request: Request; respondWith(reply: Promise<Response>): void }) => void): void;
}
