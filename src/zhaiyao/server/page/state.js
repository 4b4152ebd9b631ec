// All that the page knows. Modules change it with `update`, and redraw with `watch`.

export const state = {
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  info: null, // what the service says of itself

  text: "", // in the editor
  files: [], // each {name, text, title, blocks}; if there are any, they are shown in place of the editor
  previous: null, // the text and files that were last replaced
  opening: null, // the name of the file that is being read
  composing: false, // an input method is half-way through a word

  unit: "sentences",
  sentences: 3,
  characters: 100,
  question: "",
  comparing: false,
  methods: ["auto"],

  cards: [], // summaries, or the answer to the question
  overviews: null, // for each text, its keyphrases and outline
  progress: "done", // or "waiting", while the cards are out of date; "slow"; "failed"
  problem: null, // {say(words), retry}

  card: 0, // whose sentences are highlighted
  tab: 0, // the file that is shown
  phrase: null, // the keyphrase that is highlighted
};

const watchers = [];

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const { keys, callback } of watchers) {
    if (keys.some((key) => changed.includes(key))) callback();
  }
}

/** Calls back now, and whenever one of these changes. */
export function watch(keys, callback) {
  watchers.push({ keys, callback });
  callback();
}

export const hasText = () => state.files.length > 0 || state.text.trim() !== "";
export const isAsking = () => state.question.trim() !== "";
