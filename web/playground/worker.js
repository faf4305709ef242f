// Makes the long calls. Its first message is the compiled library, and each later one is a call.
import { initSync, readTable, solve } from "./generated/engine.js";

/** @param {{ name: string, options: Record<string, string> }} table */
async function fetchTable({ name, options }) {
  const response = await fetch(new URL(`../tables/${name}.csv`, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return readTable(name, await response.text(), JSON.stringify(options));
}

onmessage = async ({ data }) => {
  if (data instanceof WebAssembly.Module) return void initSync({ module: data });
  try {
    const outcome = data.table ? await fetchTable(data.table) : solve(JSON.stringify(data.request));
    postMessage(`{"outcome":${outcome}}`);
  } catch (error) {
    const hasTrapped = error instanceof WebAssembly.RuntimeError;
    const fault = hasTrapped
      ? "the search has failed, most likely for lack of memory"
      : error instanceof Error
        ? error.message
        : `${error}`;
    postMessage(JSON.stringify({ fault }));
  }
};
