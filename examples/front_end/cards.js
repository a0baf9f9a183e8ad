// Drawing cards and the places where they lie, and showing them move.

import { element, say } from "./page.js";

const FLIGHT_MS = 320;
const MOST_IN_FLIGHT = 8;
const MOST_BACKS = 9;
const PILE_SHOWN = 6;

/** Draw a card from its entry in `ruleset.to_dict()`, or its back if there is none. */
export function drawCard(face) {
  if (!face) {
    return element("span", {
      class: "card back",
      role: "img",
      "aria-label": say("Face-down card"),
    });
  }
  // A deck's own cards have words where French cards have a sign.
  const own = face.card.includes(":");
  const long = face.rank_label.length > 2;
  const corner = element("span", { class: "corner" }, element("b", {}, face.rank_label));
  // The variation selector keeps a phone from drawing a suit as an emoji.
  const sign = `${face.suit_label}\uFE0E`;
  if (!own) corner.append(element("i", {}, sign));
  const card = element(
    "span",
    {
      class: `card ${own ? "own" : "french"} ${long ? "long" : ""}`,
      role: "img",
      "aria-label": face.name,
      "data-card": face.card,
      "data-colour": face.colour,
    },
    corner,
    element("span", { class: "pip" }, own ? face.rank_label : sign),
    own && element("span", { class: "suit" }, face.suit_label),
  );
  card.style.setProperty("--ink", face.colour);
  return card;
}

/** Split a sentence into text and small cards, so that "7H" is seen as a red "7♥". */
export function withCards(sentence, deck, names) {
  const words = (text) => text.split(/([\p{L}\d]+)/u);
  const inNames = new Set(names.flatMap(words)); // Initials, such as KC, can spell a card.
  return words(sentence).map((word) => {
    const face = deck.get(word);
    if (!face || inNames.has(word)) return word;
    return element("span", { class: "token", "data-colour": face.colour }, `${face.label}\uFE0E`);
  });
}

/** One zone of one seat, or a shared zone. */
export class Place {
  constructor(zone, seat, deck) {
    this.zone = zone;
    this.seat = seat;
    this.deck = deck;
    this.cards = element("div", { class: "cards" });
    this.count = element("span", { class: "count" });
    this.node = element(
      "div",
      {
        class: `place ${zone.stacked ? "stacked" : "spread"}`,
        role: "group",
        "aria-label": zone.label,
        "data-zone": zone.name,
        "data-seat": seat,
      },
      this.cards,
      element("span", { class: "label" }, zone.label, this.count),
    );
  }

  /**
   * Show these cards. Those in `wanted` must be in sight, as they can be chosen. A pile
   * may have `claims` for its face-down cards, and the size of its `lastPlay`.
   */
  show(cards, wanted, { claims = [], lastPlay = 0 } = {}) {
    const shown = this.inSight(cards, wanted, Math.max(PILE_SHOWN, lastPlay));
    this.count.textContent = this.zone.stacked || shown.length < cards.length ? cards.length : "";
    this.node.classList.toggle("empty", !cards.length);

    // Leave unchanged cards alone, so that they keep the focus and a click under way.
    const contents = JSON.stringify([shown, claims, lastPlay]);
    if (contents === this.contents) return;
    this.contents = contents;
    const slots = shown.map((name, place) => {
      const depth = shown.length - place;
      const card = drawCard(this.deck.get(name));
      if (claims.at(-depth)) card.append(element("b", { class: "claim" }, claims.at(-depth)));
      return element(
        "span",
        { class: lastPlay && depth > lastPlay ? "slot earlier" : "slot" },
        card,
      );
    });
    this.cards.style.setProperty("--count", shown.length || 1);
    this.cards.replaceChildren(...slots);
  }

  inSight(cards, wanted, pileShown) {
    const { name, stacked, ordered } = this.zone;
    if (!stacked && cards.includes(null)) {
      return name === "hand" ? cards.slice(-MOST_BACKS) : cards;
    }
    if (!stacked) return ordered ? cards : this.sorted(cards);
    if (name === "pile") {
      const deepest = cards.findIndex((card) => wanted.includes(card));
      return cards.slice(Math.min(-pileShown, deepest < 0 ? 0 : deepest - cards.length));
    }
    if (name === "discard") return cards.slice(-1).map(() => null);
    // A card that shows under a face-down stack, such as a trump, is drawn first.
    return cards.includes(null) ? [...cards.filter(Boolean), null] : cards.slice(-1);
  }

  sorted(cards) {
    return cards.toSorted((a, b) => this.deck.get(a).place - this.deck.get(b).place);
  }

  drawn() {
    return [...this.cards.querySelectorAll(".card")];
  }

  /** Note where the cards are on the screen now. */
  measure() {
    const spots = this.drawn().map((node) => ({ node, box: node.getBoundingClientRect() }));
    return { spots, box: this.cards.getBoundingClientRect() };
  }
}

/** Take from a measured place the spot of a card, or failing that of its last back. */
function takeSpot({ spots, box }, card) {
  let found = spots.findLastIndex(({ node }) => node.dataset.card === card);
  if (found < 0) found = spots.findLastIndex(({ node }) => !node.dataset.card);
  return found < 0 ? { box } : spots.splice(found, 1)[0];
}

/**
 * Fly a copy of each card that the events moved, one event after another. The table is
 * already drawn as it ends up, and `before` and `after` measure each of its places.
 */
export function flyCards(layer, deck, events, before, after) {
  const frame = layer.getBoundingClientRect();
  const dealer = new DOMRect(frame.x + frame.width / 2, frame.y + frame.height / 3, 0, 40);
  const at = (copy, box) => {
    const x = box.x + box.width / 2 - frame.x - copy.offsetWidth / 2;
    const y = box.y + box.height / 2 - frame.y - copy.offsetHeight / 2;
    const scale = Math.min(box.height / copy.offsetHeight, 1);
    return { transform: `translate(${x}px, ${y}px) scale(${scale})` };
  };

  let start = 0;
  events.forEach(({ cards, source, target }, step) => {
    const leavesAgain = events.slice(step + 1).some((later) => later.source === target);
    const arrived = events.slice(0, step).some((earlier) => earlier.target === source);
    cards.slice(-MOST_IN_FLIGHT).forEach((card, number) => {
      const from = source ? takeSpot(before.get(source), card) : { box: dealer };
      const to = takeSpot(after.get(target), card);
      const copy = drawCard(deck.get(card));
      layer.append(copy);
      const delay = start + number * 30;
      const flight = copy.animate([at(copy, from.box), at(copy, to.box)], {
        delay,
        duration: FLIGHT_MS,
        endDelay: leavesAgain ? FLIGHT_MS / 2 : 0,
        easing: "ease-out",
        fill: arrived && !from.node ? "forwards" : "both",
      });
      flight.onfinish = flight.oncancel = () => copy.remove();
      if (!target.zone.stacked || target.zone.name === "pile") {
        to.node?.animate({ opacity: [0, 0] }, delay + FLIGHT_MS);
      }
    });
    if (source) start += leavesAgain ? FLIGHT_MS * 1.5 : FLIGHT_MS / 2;
  });
}
