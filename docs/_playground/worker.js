// Runs Python away from the page, which therefore stays alive whatever a rule does.

import { PYODIDE } from "./settings.js";

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function load() {
  postMessage({ step: 1, progress: "Fetching shedding…" });
  const packages = await download("./packages.zip");
  postMessage({ step: 2, progress: "Fetching Python…" });
  // If its own download of this file fails, Pyodide waits for ever and says nothing.
  await download(`${PYODIDE}pyodide.asm.wasm`);
  postMessage({ step: 3, progress: "Starting Python…" });
  const { loadPyodide } = await import(`${PYODIDE}pyodide.mjs`);
  const python = await loadPyodide();
  postMessage({ step: 4, progress: "Loading the games…" });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(packages, "zip", { extractDir });
  return python.pyimport("browser_host").answer;
}

const loaded = load();

onmessage = async ({ data: { id, method, values } }) => {
  try {
    const answer = await loaded;
    postMessage({ id, ...JSON.parse(answer(method, JSON.stringify(values))) });
  } catch (error) {
    postMessage({ id, error: error.message });
  }
};
