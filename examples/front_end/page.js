// What the lobby and the table share: making elements, and the page's own few words.
// Everything about a game comes from the library, already in the players' language.

/** Make an element. Children that are strings stay text, so a name is never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else if (value === true) made.setAttribute(name, "");
    else if (value !== false && value != null) made.setAttribute(name, value);
  }
  made.append(...children.flat().filter((child) => child !== false && child != null));
  return made;
}

const TRANSLATIONS = {
  fi: {
    "A bot plays here": "Tässä pelaa botti",
    "Add another": "Lisää toinen",
    "As usual": "Oletus",
    Bot: "Botti",
    Bots: "Botit",
    "Bots' pace": "Bottien tahti",
    Cancel: "Peru",
    Careless: "Huolettomat",
    "Choose more cards.": "Valitse lisää kortteja.",
    Copied: "Kopioitu",
    Copy: "Kopioi",
    Deal: "Jaa",
    "Deal the next hand": "Jaa uudet kortit",
    "Face-down card": "Kortti kuvapuoli alaspäin",
    Fast: "Nopea",
    Game: "Peli",
    "Hand {}": "Jako {}",
    Hands: "Jakoja",
    "House rules": "Kotisäännöt",
    Instant: "Heti",
    Language: "Kieli",
    "Name a friend, or leave the seat to a bot.": "Nimeä kaveri tai jätä paikka botille.",
    "New table": "Uusi pöytä",
    None: "Ei ole",
    Normal: "Tavallinen",
    Open: "Avaa",
    Out: "Ulkona",
    Player: "Pelaaja",
    Players: "Pelaajia",
    "Really resign?": "Luovutatko varmasti?",
    Resign: "Luovuta",
    Resigned: "Luovutti",
    Rules: "Säännöt",
    Seat: "Paikka",
    "Send each player their own link, and then open yours.":
      "Lähetä jokaiselle pelaajalle oma linkkinsä ja avaa sitten omasi.",
    Sensible: "Järkevät",
    Slow: "Hidas",
    Spectators: "Katsojat",
    Strong: "Vahvat",
    "That card cannot be chosen now.": "Tuota korttia ei voi nyt valita.",
    "The cards are dealt": "Kortit on jaettu",
    "The host does not answer.": "Palvelin ei vastaa.",
    "The story so far": "Pelin kulku",
    "Time for a move": "Aikaa siirtoon",
    "Waiting for {}": "Vuorossa: {}",
    "Won the match: {}": "Ottelun voitti: {}",
    You: "Sinä",
    "Your move": "Sinun vuorosi",
    "Your name": "Nimesi",
    false: "ei",
    true: "kyllä",
  },
  en: { false: "no", true: "yes" },
};

let language = "en";

export function setLanguage(root, code) {
  language = root.lang = code;
}

/** Translate the page's own words, and put a value in place of "{}". */
export function say(english, value) {
  const words = TRANSLATIONS[language]?.[english] ?? english;
  return words.replace("{}", () => value);
}
