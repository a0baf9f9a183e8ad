// Connects the lobby and the table to host.py.

import { Lobby } from "./lobby.js";
import { element, say, setLanguage } from "./page.js";
import { Table } from "./table.js";

const root = document.querySelector(".shedding");
const lobbyUrl = new URL("..", import.meta.url);

async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error(say("The host does not answer."));
  });
  const answer = await response.json().catch(() => ({ message: response.statusText }));
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

function get(address, query = {}) {
  const url = new URL(address, lobbyUrl);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat()) url.searchParams.append(name, value);
  }
  return request(url);
}

function post(address, data) {
  return request(new URL(address, lobbyUrl), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(data),
  });
}

// A proxy may hide our prefix from the host, so take only "games/TABLE/KEY" from it.
function wholeLink(path) {
  return new URL(path.split("/").slice(-3).join("/"), lobbyUrl).href;
}

function showLobby() {
  new Lobby(root, {
    friends: true,
    describe: (choice) => get("lobby", choice),
    async deal(asked) {
      const links = await post("games", asked);
      if (links.seats.filter(Boolean).length === 1) {
        location.assign(wholeLink(links.seats[0]));
      } else {
        // Kept in the history, the links outlast a reload and a visit to the table.
        history.pushState({ ...links, ...asked }, "");
        showLinks(history.state);
      }
    },
  });
}

function linkRow(name, path) {
  const href = wholeLink(path);
  const field = element("input", { value: href, readonly: true, "aria-label": name });
  field.onfocus = () => field.select();
  const copy = element("button", { class: "button" }, say("Copy"));
  copy.onclick = () => {
    // navigator.clipboard needs HTTPS, which a host on a home network does not have.
    field.select();
    if (document.execCommand("copy")) copy.textContent = say("Copied");
  };
  const open = element("a", { class: "button", href }, say("Open"));
  return element("li", {}, element("b", {}, name), field, copy, open);
}

function showLinks({ seats, watch, names, language }) {
  setLanguage(root, language);
  const rows = seats.map((path, seat) => path && linkRow(names[seat], path));
  root.replaceChildren(
    element(
      "div",
      { class: "lobby" },
      element("h2", {}, say("The cards are dealt")),
      element("p", {}, say("Send each player their own link, and then open yours.")),
      element("ul", { class: "links" }, rows, linkRow(say("Spectators"), watch)),
    ),
  );
}

function showTable(link) {
  new Table(root, {
    lobbyUrl,
    setup: () => get(`${link}/setup`),
    look: (since, hand) => get(link, { since, hand }),
    select: (cards) => get(`${link}/selection`, { card: cards }),
    move: (move, move_number) => post(link, { move, move_number }),
  });
}

function showPage() {
  if (location.pathname !== lobbyUrl.pathname) showTable(location.pathname);
  else if (history.state) showLinks(history.state);
  else showLobby();
}

addEventListener("popstate", showPage);
showPage();
