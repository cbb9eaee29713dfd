// Answers each setting of the sliders: roughly at first, then with the designer's whole sample.

const ROUGH_MILLISECONDS = 80;
const [FEWEST_GAMES, REFINEMENT] = [8, 8];
const [FEWEST_SEARCH_GAMES, SEARCH_REFINEMENT] = [2, 4];

class Report {
  #asked = 0;
  #millisecondsAGame = Infinity;
  // By curve, the most games a point that it has been played with.
  #reached = new Map();
  // By axis, the answer at the designer's values.
  #sentAnswers = new Map();
  #drawn;

  constructor(sent) {
    this.setup = sent.setup;
    this.sentValues = sent.setup.sliders.map(({ value }) => value);
    this.#sentAnswers.set(0, sent.answer);
    this.workers = new Workers(sent.setup, byId("playing").textContent);
    let width = byId("chart").clientWidth;
    addEventListener("resize", () => width !== (width = byId("chart").clientWidth) && this.#drawChart());
  }

  async answer(setting) {
    const asked = ++this.#asked;
    const { values, along } = setting;
    const isAsSent = `${values}` === `${this.sentValues}`;
    this.workers.drop();
    if (isAsSent && this.#sentAnswers.has(along)) return this.#show(this.#sentAnswers.get(along), setting);
    document.body.classList.add("stale");
    byId("status").textContent = "Playing…";
    try {
      const answer = await this.#refined(setting, asked);
      if (answer.problem || asked !== this.#asked || this.#sentAnswers.has(along)) return;
      const whole = { values: this.sentValues, along, games: this.setup.seeds.count };
      if (isAsSent) this.#sentAnswers.set(along, answer);
      else if (this.#hasOtherCurve(setting)) this.#sentAnswers.set(along, await this.#played(whole, asked));
      if (asked === this.#asked) this.#drawChart();
    } catch (error) {
      if (asked === this.#asked) this.#show({ problem: `This browser could not play the game. ${error.message}` });
    }
  }

  async #refined(setting, asked) {
    const { count } = this.setup.seeds;
    const [fewest, growth] = this.setup.thinks ? [FEWEST_SEARCH_GAMES, SEARCH_REFINEMENT] : [FEWEST_GAMES, REFINEMENT];
    const curve = `${setting.along} ${setting.values.filter((_, place) => place !== setting.along)}`;
    // A power of two, so that small changes of pace ask for samples that are already known.
    const affordable = () => 2 ** Math.floor(Math.log2(ROUGH_MILLISECONDS / this.#millisecondsAGame));
    const whole = (games) => (3 * games > count ? count : games);
    for (let games = whole(this.#reached.get(curve) ?? Math.max(fewest, affordable())); ; ) {
      const [started, isFresh] = [performance.now(), !this.#reached.has(curve) || this.#reached.get(curve) < games];
      const answer = await this.#played({ ...setting, games }, asked);
      if (asked !== this.#asked) return answer;
      this.#show(answer, setting);
      if (answer.problem) return answer;
      if (isFresh) this.#millisecondsAGame = Math.max(performance.now() - started, 1) / games;
      this.#reached.set(curve, games);
      if (games === count) return answer;
      games = whole(Math.max(games * growth, affordable()));
    }
  }

  // Work that the reader has overtaken asks for nothing more.
  #played(question, asked) {
    const play = (job) => (asked === this.#asked ? this.workers.play(job) : new Promise(() => {}));
    return answerAt(this.setup, play, question);
  }

  #hasOtherCurve({ values, along }) {
    return values.some((value, place) => place !== along && value !== this.sentValues[place]);
  }

  #show(answer, setting) {
    const { count } = this.setup.seeds;
    const paragraph = (text) => Object.assign(document.createElement("p"), { className: "warning", textContent: text });
    const brief = document.createElement("span");
    const isRough = answer.games < count;
    document.body.className = answer.problem ? "problem" : isRough ? "rough" : "";
    byId("sentence").textContent = answer.problem ?? `${isRough ? "Rough: " : ""}${answer.sentence}`;
    byId("brief").replaceChildren(brief);
    this.#drawn = answer.problem ? null : { answer, setting };
    if (answer.problem) return brief.append("No answer at these values: see above.");
    document.querySelectorAll(".figure").forEach((tile, place) => {
      for (const [part, text] of Object.entries(answer.figures[place])) tile.querySelector(`.${part}`).textContent = text;
    });
    const [{ label, value, detail }] = answer.figures;
    const large = Object.assign(document.createElement("b"), { textContent: value });
    brief.append(isRough ? "Rough: " : "", large, ` ${label.charAt(0).toLowerCase()}${label.slice(1)}, ${detail}`);
    byId("seats").textContent = answer.seats;
    byId("status").textContent = isRough
      ? `Rough: ${number(answer.games)} of ${number(count)} games a point. Refining…`
      : `${counted(count, "game")} a point`;
    byId("notes").replaceChildren(...answer.notes.map(paragraph));
    this.#drawChart();
  }

  #drawChart() {
    if (!this.#drawn) return;
    const { answer, setting } = this.#drawn;
    const { setup } = this;
    const [measure, threshold] = answer.isByScore ? [setup.score, null] : [setup.measure, setup.threshold];
    const other = this.#hasOtherCurve(setting) && this.#sentAnswers.get(setting.along);
    const sent = other?.points && other.isByScore === answer.isByScore ? other.points : [];
    const axis = new Axis(setup.sliders[setting.along], setting.values[setting.along]);
    const width = byId("chart").clientWidth;
    byId("measure").textContent = measure.title;
    byId("chart").replaceChildren(chartOf(answer, { axis, measure, threshold, level: setup.level, sent, width }));
    byId("legend").replaceChildren(...legendOf(answer, sent.length > 0));
  }
}

// On a phone the sliders lie under the answer, which must not push them about under a finger.
function holdAnswerStill() {
  const { style } = byId("answer");
  byId("controls").addEventListener("pointerdown", () => {
    Object.assign(style, { height: `${byId("answer").getBoundingClientRect().height}px`, overflow: "hidden" });
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => Object.assign(style, { height: "", overflow: "" }));
}

inflated(byId("packed").textContent).then((bytes) => {
  const sent = JSON.parse(new TextDecoder().decode(bytes));
  const report = new Report(sent);
  new Controls(sent, (setting) => report.answer(setting)).followAddress();
  holdAnswerStill();
  byId("asleep").hidden = true;
});
