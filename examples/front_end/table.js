// The table. It knows no game: it draws the zones, cards and moves that the library
// describes, and asks the library what can be done with the cards that are clicked.

import { Place, flyCards, withCards } from "./cards.js";
import { element, say, setLanguage } from "./page.js";

const RETRY_SECONDS = 2;
const MOST_EVENTS_SHOWN = 40;

/**
 * `host` has the methods `setup`, `look`, `select` and `move`, which answer as those of
 * `Session` in session.py do. Each returns a promise, and rejects with a message.
 */
export class Table {
  constructor(root, host) {
    this.root = root;
    this.host = host;
    this.chosen = []; // The elements of the cards that have been clicked, in order.
    this.queue = Promise.resolve();
    this.problem = element("p", { class: "problem", role: "alert" });
    root.replaceChildren(this.problem);
    this.poll();
  }

  /** Stop asking for news. */
  close() {
    this.closed = true;
    clearTimeout(this.timer);
  }

  // Talking to the host

  /** Run one exchange with the host at a time, so that answers come in order. */
  inTurn(exchange) {
    this.queue = this.queue
      .then(() => this.closed || exchange())
      .catch((error) => (this.problem.textContent = error.message));
  }

  poll() {
    this.inTurn(async () => {
      try {
        this.setup ??= await this.host.setup();
        const news = await this.host.look(this.view?.move_number, this.state?.match.hand);
        if (this.failed) this.problem.textContent = "";
        this.failed = false;
        await this.show(news);
      } catch (error) {
        this.failed = true;
        this.pollIn(RETRY_SECONDS);
        throw error;
      }
    });
  }

  pollIn(seconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.poll(), seconds * 1000);
  }

  move(text) {
    if (this.moving) return;
    this.moving = true;
    const seen = this.view.move_number;
    this.inTurn(async () => {
      try {
        await this.host.move(text, seen);
        this.problem.textContent = "";
        this.chosen = [];
        await this.show(await this.host.look(this.view.move_number, this.state.match.hand));
      } finally {
        this.moving = false;
      }
    });
  }

  /** Choose a card, or put it back. If it cannot be chosen, say why. */
  toggle(card) {
    this.inTurn(async () => {
      this.problem.textContent = "";
      if (this.chosen.includes(card)) {
        await this.choose(this.chosen.filter((other) => other !== card));
      } else if (card.classList.contains("playable")) {
        await this.choose([...this.chosen, card]);
      } else if (this.playable(this.state.selection, []).includes(card)) {
        await this.choose([card]);
      } else if (card.isConnected && card.dataset.card) {
        const { refusal } = await this.host.select([card.dataset.card]);
        throw new Error(refusal?.message ?? say("That card cannot be chosen now."));
      }
    });
  }

  async choose(cards) {
    const selection = await this.selectionOf(cards);
    if (cards.length && !selection.moves.length && !selection.addable.length) {
      return this.choose([]);
    }
    this.chosen = cards;
    this.selection = selection;
    this.drawChoices();
  }

  /** Return the moves that some cards make, and the cards that can join them. */
  async selectionOf(cards) {
    const { selection } = this.state;
    if (!cards.length) return selection;
    if (cards[0].dataset.card) return this.host.select(cards.map((card) => card.dataset.card));
    return {
      moves: selection.moves.filter((move) => this.cardMeant(move) === cards[0]),
      addable: [],
    };
  }

  // Laying the table, which is done once

  build({ seat: me, seats }) {
    const { rules, language, sheet } = this.setup;
    setLanguage(this.root, language);
    this.deck = new Map(rules.cards.map((face, place) => [face.card, { ...face, place }]));
    this.places = [];
    this.seats = seats.map((_, seat) => this.buildSeat(seat, seat === me));
    // The others sit from left to right, beginning with the seat after one's own.
    const others = [...this.seats.slice((me ?? -1) + 1), ...this.seats.slice(0, me ?? 0)];
    const shared = rules.zones.filter((zone) => zone.shared);

    this.notes = element("ul", { class: "notes" });
    this.status = element("p", { class: "status", role: "status" });
    this.clock = element("span", { class: "clock", role: "timer" });
    this.hint = element("p", { class: "hint" });
    this.buttons = element("div", { class: "moves" });
    this.flights = element("div", { class: "flights", "aria-hidden": "true" });
    this.felt = element(
      "div",
      { class: "felt", tabindex: -1 },
      element(
        "div",
        { class: "others" },
        others.map(({ node }) => node),
      ),
      element(
        "div",
        { class: "middle" },
        element(
          "div",
          { class: "shared" },
          shared.map((zone) => this.buildPlace(zone, null)),
        ),
        this.notes,
      ),
      this.seats[me]?.node,
      element(
        "div",
        { class: "controls" },
        element("div", { class: "prompt" }, this.status, this.clock),
        this.buttons,
        this.hint,
        this.problem,
      ),
      this.flights,
    );
    this.felt.classList.toggle(
      "french-deck",
      rules.cards.some(({ card }) => !card.includes(":")),
    );
    this.felt.onclick = (event) => this.clicked(event);
    this.felt.onkeydown = (event) => this.pressed(event);
    this.root.replaceChildren(element("div", { class: "room" }, this.felt, this.buildSide(sheet)));
  }

  buildPlace(zone, seat) {
    const place = new Place(zone, seat, this.deck);
    this.places.push(place);
    return place.node;
  }

  buildSeat(seat, mine) {
    const zones = this.setup.rules.zones.filter((zone) => !zone.shared);
    const nodes = new Map(zones.map((zone) => [zone.name, this.buildPlace(zone, seat)]));
    for (const { name, lies_on } of zones.filter((zone) => zone.lies_on)) {
      nodes.set(name, element("div", { class: "layers" }, nodes.get(lies_on), nodes.get(name)));
      nodes.delete(lies_on);
    }
    const badge = element("span", { class: "badge" });
    const name = mine ? say("You") : this.nameOf(seat);
    const plate = element("div", { class: "plate" }, element("bdi", { title: name }, name), badge);
    const attributes = { class: mine ? "seat mine" : "seat", "aria-label": name };
    return { node: element("section", attributes, plate, [...nodes.values()]), badge };
  }

  buildSide(sheet) {
    const button = (label, onclick) => element("button", { class: "button", onclick }, say(label));
    const rules = element(
      "dialog",
      { onclick: () => rules.close() },
      element("button", { class: "button", "aria-label": say("Cancel") }, "×"),
      element("iframe", { srcdoc: sheet, sandbox: "allow-same-origin", title: say("Rules") }),
    );
    this.resign = button("Resign", () => confirm(say("Really resign?")) && this.move("resign"));
    this.handNumber = element("small");
    this.scores = element("dl", { class: "scores" });
    this.story = element("ol", { class: "story" });
    const log = { role: "log", tabindex: 0, "aria-label": say("The story so far") };
    const { lobbyUrl } = this.host;
    return element(
      "aside",
      { class: "side" },
      element("h2", {}, this.setup.rules.title, this.handNumber),
      this.scores,
      element("div", { class: "log" }, element("div", log, this.story)),
      element(
        "div",
        { class: "moves" },
        button("Rules", () => rules.showModal()),
        this.resign,
        lobbyUrl && element("a", { class: "button", href: lobbyUrl }, say("New table")),
      ),
      rules,
    );
  }

  // Drawing what has changed

  get view() {
    return this.state?.view;
  }

  nameOf(seat) {
    return this.setup.names[seat] || `${say("Seat")} ${seat}`;
  }

  placeOf({ zone, seat }) {
    return this.places.find((place) => place.zone.name === zone && place.seat === seat);
  }

  async show(state) {
    if (this.closed) return;
    const earlier = this.state;
    if (!earlier) this.build(state.view);
    this.state = state;
    if (!state.match.over) this.pollIn(state.poll_in);
    this.drawClock();

    const newHand = earlier?.match.hand !== state.match.hand;
    if (!newHand && earlier.view.move_number === state.view.move_number) return;
    const hadFocus = this.felt.contains(document.activeElement);
    if (newHand) this.story.replaceChildren();
    const told = state.story.map((line) => withCards(line, this.deck, this.setup.names));
    this.story.append(...told.map((line) => element("li", {}, line)));

    const before = this.measure();
    this.drawCards();
    this.drawSeats();
    this.drawStatus();
    // Another seat's move need not spoil a choice that is half made.
    const kept = newHand ? [] : this.chosen.filter((card) => card.isConnected);
    await this.choose(kept).catch(() => this.choose([]));
    if (earlier || state.view.move_number === 0) this.animate(before);
    if (hadFocus && !this.felt.contains(document.activeElement)) {
      this.felt.focus({ preventScroll: true });
    }
    this.felt.dataset.moveNumber = state.view.move_number;
  }

  measure() {
    return new Map(this.places.map((place) => [place, place.measure()]));
  }

  animate(before) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const moved = this.state.events
      .filter((event) => event.target && event.type !== "shuffled")
      .slice(-MOST_EVENTS_SHOWN)
      .map(({ cards, source, target }) => ({
        cards,
        source: source && this.placeOf(source),
        target: this.placeOf(target),
      }));
    flyCards(this.flights, this.deck, moved, before, this.measure());
  }

  drawCards() {
    const { view, selection } = this.state;
    const pile = { claims: view.pile_claims, lastPlay: view.last_play?.count };
    for (const place of this.places) {
      const cards = (place.seat === null ? view : view.seats[place.seat])[place.zone.name];
      place.show(cards, selection.addable, place.zone.name === "pile" ? pile : {});
    }
  }

  drawSeats() {
    const { view, match } = this.state;
    this.seats.forEach(({ node, badge }, seat) => {
      const out = [...view.out, ...(view.eliminated_seats ?? [])].includes(seat);
      const resigned = view.resigned.includes(seat);
      node.classList.toggle("waited-for", view.waiting.includes(seat));
      node.classList.toggle("gone", out || resigned);
      badge.textContent = resigned
        ? say("Resigned")
        : out
          ? say("Out")
          : view.seats[seat].hand.length;
      if (seat === view.seat) this.resign.disabled = out || resigned || Boolean(view.result);
    });
    this.resign.hidden = view.seat === null;
    this.handNumber.textContent = say("Hand {}", match.hand);
    const rows = match.totals.flatMap((total, seat) => [
      element("dt", {}, this.nameOf(seat)),
      element("dd", {}, total),
    ]);
    this.scores.replaceChildren(...rows);
  }

  drawStatus() {
    const { view, match, events } = this.state;
    const names = (seats) => seats.map((seat) => this.nameOf(seat)).join(", ");
    const notes = view.rule_notes.map((note) => note.text);
    if (match.over) notes.push(say("Won the match: {}", names(match.winners)));
    this.notes.replaceChildren(...notes.map((note) => element("li", {}, note)));

    const myMove = view.waiting.includes(view.seat);
    const phase = this.setup.rules.phases.find(({ name }) => name === view.phase);
    let status = myMove ? say("Your move") : say("Waiting for {}", names(view.waiting));
    if (phase && !["play", "opening"].includes(phase.name)) status += ` · ${phase.label}`;
    this.status.textContent = view.result ? events.at(-1).text : status;
    this.felt.classList.toggle("my-move", myMove);
    this.felt.classList.toggle("over", Boolean(view.result));
    this.felt.classList.toggle("backwards", view.direction < 0);
  }

  drawClock() {
    const seconds = this.state.seconds_left;
    this.clock.textContent = seconds === null ? "" : `${Math.ceil(seconds)} s`;
  }

  // Choosing a move

  /** Find the entry of `ruleset.to_dict()` that describes a move. */
  kindOf({ verb, cards, choice }) {
    const kinds = this.setup.rules.moves.filter(
      (kind) =>
        kind.verb === verb &&
        kind.cards === cards.length > 0 &&
        kind.choices.length > 0 === (choice !== null),
    );
    return (
      kinds.find(({ phase }) => phase === this.view.phase) ??
      kinds.find(({ phase }) => !phase) ??
      kinds[0]
    );
  }

  /** Return the face-down card that a move such as "flip 2" means, if it means one. */
  cardMeant(move) {
    const place = this.placeOf({ zone: this.kindOf(move).choice_of, seat: this.view.seat });
    return place?.drawn()[move.choice - 1];
  }

  /** Return the elements of the cards that can join those chosen. */
  playable({ moves, addable }, chosen) {
    const faceDown = chosen.length ? [] : moves.map((move) => this.cardMeant(move)).filter(Boolean);
    // With two decks a card can lie in several places. One's own comes first.
    const nearness = ({ seat }) => (seat === this.view.seat ? 0 : seat === null ? 1 : 2);
    const free = this.places
      .toSorted((a, b) => nearness(a) - nearness(b))
      .map((place) => place.drawn().filter((card) => !chosen.includes(card)));
    const faceUp = addable.flatMap((name) => {
      const copies = free.map((cards) => cards.filter((card) => card.dataset.card === name));
      return copies.find((cards) => cards.length) ?? [];
    });
    return [...faceUp, ...faceDown];
  }

  /** Return the move that a click on a place makes: a play to the pile, or a draw. */
  moveAt({ zone }) {
    const { moves } = this.selection;
    if (zone.name === "pile" && moves.length === 1 && moves[0].verb === "play") return moves[0];
    if (zone.name === "stock" && this.view.stock.length)
      return moves.find(({ text }) => text === "draw");
  }

  /** Light up the cards that can be clicked, and make a button for each move. */
  drawChoices() {
    const playable = this.playable(this.selection, this.chosen);
    const starters = this.playable(this.state.selection, []);
    for (const place of this.places) {
      place.node.classList.toggle("target", Boolean(this.moveAt(place)));
      for (const card of place.drawn()) {
        const chosen = this.chosen.includes(card);
        const lit = playable.includes(card);
        const mine = place.seat === this.view.seat && place.seat !== null && card.dataset.card;
        const clickable = chosen || lit || mine || starters.includes(card);
        card.classList.toggle("playable", lit);
        card.role = clickable ? "button" : "img";
        card.ariaPressed = clickable ? String(chosen) : null;
        if (clickable) card.tabIndex = chosen || lit ? 0 : -1;
        else card.removeAttribute("tabindex");
      }
    }
    this.drawButtons();
  }

  drawButtons() {
    const choosing = this.chosen.length > 0;
    const moves = this.selection.moves.filter((move) => choosing || !this.cardMeant(move));
    const items = this.moveButtons(moves);
    if (this.view.result && !this.state.match.over && this.view.seat !== null) {
      items.push(
        element("button", { class: "button", "data-move": "deal" }, say("Deal the next hand")),
      );
    }
    if (items.length === 1 && (choosing || !this.selection.addable.length)) {
      items[0].classList.add("primary");
    }
    if (choosing) {
      const onclick = () => this.inTurn(() => this.choose([]));
      if (!moves.length) items.push(element("span", {}, say("Choose more cards.")));
      items.push(element("button", { class: "button quiet", onclick }, say("Cancel")));
    }

    // Leave unchanged buttons alone, so that they keep the focus and a click under way.
    const markup = items.map((item) => item.outerHTML).join("");
    if (markup !== this.buttons.innerHTML) this.buttons.replaceChildren(...items);
    this.hint.textContent = this.help();
  }

  /** Make a button for each move. Choices of one kind stand after one caption. */
  moveButtons(moves) {
    const hasChoice = (move) => move.choice !== null && !this.cardMeant(move);
    const items = [];
    let captioned;
    for (const move of [...moves.filter((move) => !hasChoice(move)), ...moves.filter(hasChoice)]) {
      const kind = this.kindOf(move);
      if (hasChoice(move) && kind !== captioned) {
        items.push(element("span", {}, `${kind.label}:`));
        captioned = kind;
      }
      const label = hasChoice(move) ? this.choiceLabel(move) : this.moveLabel(move, moves);
      items.push(
        element("button", { class: "button", title: kind.help, "data-move": move.text }, label),
      );
    }
    return items;
  }

  choiceLabel(move) {
    const { choice_of, choices } = this.kindOf(move);
    if (choice_of === "seat") return this.nameOf(move.choice);
    return choices.find(({ choice }) => choice === move.choice).label;
  }

  moveLabel(move, moves) {
    // The same cards in another order are another move, so spell the order out.
    const alike = moves.filter((other) => other.verb === move.verb && other.choice === null);
    const cards = alike.length > 1 ? move.cards.map((card) => this.deck.get(card).label) : [];
    return [this.kindOf(move).label, ...cards].join(" ");
  }

  /** Explain the moves that are made with cards. */
  help() {
    const { moves, addable } = this.selection;
    let kinds = moves
      .filter((move) => move.cards.length || this.cardMeant(move))
      .map((move) => this.kindOf(move));
    if (!kinds.length && addable.length) {
      const withCards = this.setup.rules.moves.filter((kind) => kind.cards);
      const inPhase = withCards.filter((kind) => kind.phase === this.view.phase);
      kinds = inPhase.length ? inPhase : withCards.filter((kind) => !kind.phase).slice(0, 1);
    }
    return [...new Set(kinds.map((kind) => kind.help))].join(" ");
  }

  clicked({ target, detail: clicks }) {
    const button = target.closest("[data-move]");
    const card = target.closest(".card[role=button]");
    const place = this.places.find(({ node }) => node.contains(target));
    const move = button?.dataset.move ?? (place && this.moveAt(place)?.text);
    // The second click of a double click may land on the next move's button.
    if (card) this.toggle(card);
    else if (move && clicks < 2) this.move(move);
  }

  pressed(event) {
    const { key, target } = event;
    const onCard = target.matches(".card");
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const stops = [...this.felt.querySelectorAll("[tabindex='0'], .moves button")];
      const here = stops.indexOf(target);
      stops.at(here < 0 ? Math.min(step, 0) : (here + step) % stops.length)?.focus();
    } else if (event.repeat && (key === "Enter" || key === " ")) {
      // A key that is held down must not make one move after another.
    } else if (key === "Escape") {
      this.inTurn(() => this.choose([]));
    } else if (onCard && key === "Enter" && this.chosen.includes(target)) {
      const { moves } = this.selection;
      if (moves.length === 1) this.move(moves[0].text);
      else this.buttons.querySelector("button").focus();
    } else if (onCard && (key === "Enter" || key === " ")) {
      this.toggle(target);
    } else {
      return;
    }
    event.preventDefault();
  }
}
