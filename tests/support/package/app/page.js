// Tries both engines in the page and in each kind of worker, and posts the results to its host.
import { tryEntries } from "./entries.js";

function ask(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(null, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  });
}

async function startServiceWorker() {
  await navigator.serviceWorker.register("worker.js", { type: "module" });
  return (await navigator.serviceWorker.ready).active;
}

const tryAll = async () => ({
  page: await tryEntries(),
  worker: await ask(new Worker("worker.js", { type: "module" })),
  serviceWorker: await ask(await startServiceWorker()),
});

await fetch("report", { method: "POST", body: JSON.stringify(await tryAll().catch(String)) });
