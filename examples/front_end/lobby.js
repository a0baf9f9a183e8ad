// The lobby: a form for the game, the seats and the house rules, built from the catalog.

import { element, say, setLanguage } from "./page.js";

function field(label, control) {
  return element("label", { class: "field" }, element("span", {}, label), control);
}

/** Make a drop-down list from pairs of a value and its label. */
function menu(name, options, chosen) {
  const items = options.map(([value, label]) =>
    element("option", { value: String(value), selected: String(value) === String(chosen) }, label),
  );
  return element("select", { name }, items);
}

function titled(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
}

/** Make the control for one parameter of a house rule. `read` gives its value. */
function parameterField({ name, type, choices, default: usual, help, nullable }) {
  const values = [usual ?? []].flat().map(String);
  if (choices?.length && ["ranks", "suits", "list"].includes(type)) {
    const boxes = choices.map((value) =>
      element("input", {
        type: "checkbox",
        value: String(value),
        checked: values.includes(String(value)),
      }),
    );
    const chips = boxes.map((box) => element("label", { class: "chip" }, box, box.value));
    const node = element("fieldset", { name }, element("legend", {}, help), chips);
    // The default keeps its own order, so that its sentence reads as it does in the list.
    const read = () =>
      boxes.every((box) => box.checked === box.defaultChecked)
        ? values
        : boxes.filter((box) => box.checked).map((box) => box.value);
    return { node, read };
  }
  const labelled = (value) => [value, type === "bool" ? say(String(value)) : String(value)];
  const control = choices?.length
    ? menu(name, [...(nullable ? [["", "–"]] : []), ...choices.map(labelled)], values[0])
    : element("input", { name, value: values.join(",") });
  return { node: field(help, control), read: () => control.value.trim() };
}

/** A house rule's tick box and parameters. `read` gives text such as "skip:rank=4". */
class HouseRule {
  constructor(entry) {
    this.name = entry.name;
    this.parameters = entry.parameters;
    this.box = element("input", { type: "checkbox", name: "with", value: entry.name });
    this.fields = entry.parameters.map(parameterField);
    this.node = element(
      "li",
      {},
      element("label", {}, this.box, element("span", {}, entry.text)),
      element(
        "div",
        { class: "parameters" },
        this.fields.map(({ node }) => node),
      ),
    );
  }

  read() {
    const values = this.parameters.flatMap(({ name, nullable, default: usual }, place) => {
      const value = String(this.fields[place].read());
      if (!value && !String(usual ?? "")) return [];
      return `${name}=${value || (nullable ? "none" : "")}`;
    });
    return values.length ? `${this.name}:${values.join(",")}` : this.name;
  }
}

/**
 * `host.describe(choice)` answers as `lobby` in session.py does, and `host.deal(asked)`
 * starts a table. With `host.friends`, other people can be seated too.
 */
export class Lobby {
  constructor(root, host) {
    this.root = root;
    this.host = host;
    this.form = element("form", { class: "lobby" });
    this.problem = element("p", { class: "problem", role: "alert" });
    this.houseRules = [];
    this.questions = 0;
    this.form.onchange = ({ target }) => this.changed(target);
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.deal();
    };
    root.replaceChildren(this.form);
    this.form.append(this.problem);
    this.ready = this.describe([], (answer) => this.draw(answer));
  }

  value(name, otherwise) {
    return this.form.elements[name]?.value ?? otherwise;
  }

  chosenRules() {
    return this.houseRules.filter(({ box }) => box.checked).map((rule) => rule.read());
  }

  changed(control) {
    if (control.closest(".house-rules")) {
      this.describe(this.chosenRules(), (answer) => this.drawChosen(answer));
    } else if (["variant", "language"].includes(control.name)) {
      this.describe([], (answer) => {
        this.draw(answer);
        this.form.elements[control.name].focus();
      });
    } else if (control.name === "players") {
      this.drawSeats();
    }
  }

  /** Ask about the chosen game, and show the answer unless a newer one is coming. */
  async describe(houseRules, show) {
    const question = ++this.questions;
    const [variant, language] = [this.value("variant", "mukava"), this.value("language", "en")];
    try {
      const answer = await this.host.describe({ variant, language, with: houseRules });
      if (question === this.questions) show(answer);
    } catch (error) {
      if (question === this.questions) this.problem.textContent = error.message;
    }
  }

  draw(answer) {
    setLanguage(this.root, this.value("language", "en"));
    const { rules, variants, languages, catalog } = answer;
    const { friends } = this.host;
    const games = variants.map((name) => [name, titled(name)]);
    const tongues = languages.map((code) => [
      code,
      titled(new Intl.DisplayNames(code, { type: "language" }).of(code)),
    ]);
    this.seats ??= element("div", { class: "fields" });
    this.sentences = element("ul", { class: "sentences" });
    this.houseRules = [];
    this.form.replaceChildren(
      element(
        "div",
        { class: "fields" },
        field(say("Game"), menu("variant", games, rules.variant)),
        field(say("Players"), menu("players", [[rules.players, rules.players]])),
        field(say("Language"), menu("language", tongues, this.root.lang)),
      ),
      element("h2", {}, rules.title),
      element("p", {}, rules.summary),
      friends
        ? element("p", { class: "hint" }, say("Name a friend, or leave the seat to a bot."))
        : "",
      friends ? this.seats : "",
      this.settings(),
      element(
        "details",
        { class: "house-rules" },
        element("summary", {}, `${say("House rules")} (${catalog.length})`),
        element(
          "ul",
          {},
          catalog.map((entry) => this.houseRule(entry)),
        ),
      ),
      this.sentences,
      this.problem,
      element("button", { class: "button primary" }, say("Deal")),
    );
    this.drawChosen(answer);
  }

  settings() {
    const setting = (label, name, usual, options) => {
      const translated = options.map(([value, words]) => [value, say(words)]);
      return field(say(label), menu(name, translated, this.value(name, usual)));
    };
    const bots = [
      ["random", "Careless"],
      ["greedy", "Sensible"],
      ["search", "Strong"],
    ];
    const paces = [
      [1.6, "Slow"],
      [0.8, "Normal"],
      [0.4, "Fast"],
      [0, "Instant"],
    ];
    const hands = [["", "As usual"], ...["1", "3", "5", "10"].map((n) => [n, n])];
    const limits = [
      [0, "None"],
      [15, "15 s"],
      [30, "30 s"],
      [60, "1 min"],
      [300, "5 min"],
    ];
    return element(
      "div",
      { class: "fields" },
      setting("Bots", "bot", "greedy", bots),
      setting("Bots' pace", "pace", 0.8, paces),
      setting("Hands", "hands", "", hands),
      this.host.friends && setting("Time for a move", "time_limit", 0, limits),
    );
  }

  houseRule(entry) {
    const rule = new HouseRule(entry);
    this.houseRules.push(rule);
    if (entry.repeats) {
      const onclick = () => rule.node.after(this.houseRule(entry));
      const another = element(
        "button",
        { type: "button", class: "button", onclick },
        say("Add another"),
      );
      rule.node.lastChild.append(another);
    }
    return rule.node;
  }

  /** Show what the ticked house rules say, and how many can play under them. */
  drawChosen({ rules, sentences, problems }) {
    this.sentences.replaceChildren(...sentences.map((text) => element("li", {}, text)));
    this.problem.textContent = problems.join(" ");
    const wanted = Number(this.value("players"));
    const players = rules.player_counts.includes(wanted) ? wanted : rules.players;
    const counts = rules.player_counts.map((count) => [count, count]);
    this.form.elements.players.replaceWith(menu("players", counts, players));
    this.drawSeats();
  }

  typedNames() {
    return [...this.seats.querySelectorAll("input")].map((input) => input.value.trim());
  }

  drawSeats() {
    const typed = this.typedNames();
    const seats = Array.from({ length: this.value("players") }, (_, seat) => {
      const placeholder = seat ? say("A bot plays here") : say("Your name");
      const input = element("input", {
        name: "name",
        maxlength: 30,
        placeholder,
        value: typed[seat],
      });
      return field(seat ? `${say("Seat")} ${seat + 1}` : say("You"), input);
    });
    this.seats.replaceChildren(...seats);
  }

  /** Return what has been chosen, as `Session.start` takes it. */
  asked() {
    const typed = this.typedNames();
    typed[0] ||= `${say("Player")} 1`;
    return {
      variant: this.value("variant"),
      with: this.chosenRules(),
      language: this.value("language"),
      names: typed.map((name, seat) => name || `${say("Bot")} ${seat + 1}`),
      bots: typed.map((name) => (name ? null : this.value("bot"))),
      hands: Number(this.value("hands")) || null,
      pace: Number(this.value("pace")),
      time_limit: Number(this.value("time_limit", 0)),
    };
  }

  async deal() {
    try {
      await this.host.deal(this.asked());
    } catch (error) {
      this.problem.textContent = error.message;
    }
  }
}
