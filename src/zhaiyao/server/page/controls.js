// The length, the question and the methods.
import { $, element, fill, onTyping, setValue } from "./dom.js";
import { isAsking, state, update, watch } from "./state.js";
import { words } from "./words.js";

const SLIDERS = {
  sentences: { min: 1, max: 20, step: 1 },
  characters: { min: 20, max: 600, step: 10 },
};

function setLength(length) {
  if (Number.isInteger(length) && length >= 1) update({ [state.unit]: Math.min(length, Number($("length").max)) });
}

function drawLength() {
  const length = state[state.unit];
  Object.assign($("slider"), SLIDERS[state.unit], { value: length });
  setValue($("length"), length);
  $("controls").elements.unit.value = state.unit;
  for (const preset of $("presets").children) {
    preset.ariaPressed = state.unit === "characters" && length === Number(preset.value);
  }
}

/** An answer is as long as it needs to be, and has one method. */
function drawQuestion() {
  setValue($("question"), state.question);
  $("length-controls").disabled = isAsking();
  $("compare").hidden = isAsking();
}

function drawMethods() {
  const choice = (method) => {
    const checked = state.methods.includes(method);
    const box = element("input", { type: "checkbox", id: `method-${method}`, value: method, checked });
    return element("label", { className: "chip" }, box, words().method(method));
  };
  fill($("methods"), (state.info?.methods ?? []).map(choice));
}

export function startControls() {
  $("slider").oninput = ({ target }) => setLength(target.valueAsNumber);
  $("length").oninput = ({ target }) => setLength(target.valueAsNumber);
  $("length").onblur = drawLength; // puts back the length in force, if the field was left empty
  $("units").onchange = ({ target }) => update({ unit: target.value });
  for (const preset of $("presets").children) {
    preset.onclick = () => update({ unit: "characters", characters: Number(preset.value) });
  }
  onTyping($("question"), (question, composing) => composing || update({ question }));
  $("controls").onsubmit = (event) => event.preventDefault();
  $("compare").open = state.comparing;
  $("compare").ontoggle = ({ target }) => update({ comparing: target.open });
  $("methods").onchange = () => {
    const ticked = [...$("methods").querySelectorAll(":checked")];
    update({ methods: ticked.map((box) => box.value) });
  };

  watch(["unit", "sentences", "characters"], drawLength);
  watch(["question"], drawQuestion);
  watch(["info", "language"], drawMethods);
}
