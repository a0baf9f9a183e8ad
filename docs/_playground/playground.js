// Connects the lobby and the table to Python in a worker, and adds the rule editor.

import { Lobby } from "./lobby.js";
import { Table } from "./table.js";

const app = document.getElementById("playground-app");
const find = (selector) => app.querySelector(selector);
const editor = find("#rule");
const stopButtons = app.querySelectorAll(".stop");
const DRAFT = "shedding-playground-rule";

/** Python in a worker. It can be stopped at any time, even in an endless loop. */
class Python {
  constructor() {
    this.waiting = new Map();
    this.calls = 0;
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onerror = () => stop("Python could not be started.");
    this.worker.onmessage = ({ data }) => {
      if (data.progress) return showProgress(data.progress, data.step);
      const { resolve, reject } = this.waiting.get(data.id);
      this.waiting.delete(data.id);
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.result);
    };
  }

  call(method, ...values) {
    const id = this.calls++;
    this.worker.postMessage({ id, method, values });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  stop() {
    this.worker.onmessage = null;
    this.worker.terminate();
  }
}

let python, started, lobby, table;

function showProgress(text, step = 0) {
  find("#progress").textContent = text;
  find("progress").hidden = !step;
  find("progress").value = step;
  find("#start").hidden = Boolean(python);
  for (const button of stopButtons) button.hidden = !python;
}

/** Start Python and show the lobby. The promise tells whether that went well. */
async function start() {
  python = new Python();
  showProgress("Starting…", 0.1);
  try {
    await python.call("describe", { variant: "mukava", with: [], language: "en" });
  } catch (error) {
    stop(`Python could not be loaded. ${error.message}`);
    return false;
  }
  lobby = new Lobby(find("#lobby-area"), {
    describe: (choice) => python.call("describe", choice),
    deal,
  });
  await lobby.ready;
  showProgress("Python is running in your browser.");
  return true;
}

function stop(reason) {
  table?.close();
  python.stop();
  python = started = lobby = table = undefined;
  find("#table-area").replaceChildren();
  find("#lobby-area").replaceChildren();
  showProgress(reason);
}

async function deal(asked) {
  find("#mistake").textContent = "";
  await python.call("deal", asked, find("#use-rule").checked ? editor.value : null);
  table?.close();
  const call =
    (method) =>
    (...values) =>
      python.call(method, ...values);
  table = new Table(find("#table-area"), {
    setup: call("setup"),
    look: call("look"),
    select: call("select"),
    move: call("move"),
  });
  await table.queue;
  find("#table-area").scrollIntoView();
}

async function playRule() {
  find("#use-rule").checked = true;
  if (!lobby) app.scrollIntoView();
  if (!(await (started ??= start()))) return;
  try {
    await deal(lobby.asked());
  } catch (error) {
    find("#mistake").textContent = error.message;
    find("#mistake").scrollIntoView({ block: "nearest" });
  }
}

find("#start").onclick = () => (started = start());
for (const button of stopButtons) {
  button.onclick = () => stop("Python has stopped. Your rule is still in the editor.");
}
find("#play-rule").onclick = playRule;
find("#reset-rule").onclick = () => {
  editor.value = editor.defaultValue;
  localStorage.removeItem(DRAFT);
};
editor.oninput = () => {
  find("#use-rule").checked = true;
  localStorage.setItem(DRAFT, editor.value);
};
editor.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) playRule();
};

find("#start").disabled = false;
showProgress("It downloads Python for your browser, up to 14 MB.");
editor.value = localStorage.getItem(DRAFT) ?? editor.defaultValue;
