// Keeps the picture and the words in step with the world and the controls.

import { element, make, radio } from "./dom.js";
import { History } from "./history.js";
import { Input } from "./input.js";
import { type Answer, noAnswer } from "./jobs/answer.js";
import { solve } from "./jobs/index.js";
import { css, INK } from "./palette.js";
import { Player } from "./player.js";
import { draw } from "./view.js";
import { type Settings, SLOW_COST, shows, type Tool, type World } from "./world.js";

const moves = element("moves", HTMLSelectElement);
const safety = element("safety", HTMLInputElement);
const smooth = element("smooth", HTMLInputElement);

export class App {
  readonly history: History<World>;
  readonly #input: Input;
  readonly #player = new Player(() => this.refresh());
  #answer: Answer = noAnswer("", "");
  /** What the answer was worked out for. */
  #solved: { world: World; settings: string } | undefined;
  #watchers: { world: World; settings: string; changed: () => void }[] = [];
  #isRefreshDue = false;
  #wantsToPlay = false;

  constructor(world: World) {
    this.history = new History(world);
    this.#input = new Input(this.history, () => this.refresh());
  }

  get settings(): Settings {
    return {
      job: radio("job").value as Settings["job"],
      moves: moves.value as Settings["moves"],
      safety: safety.checked,
      smooth: smooth.checked,
    };
  }

  set settings(settings: Settings) {
    radio("job", settings.job).checked = true;
    moves.value = settings.moves;
    safety.checked = settings.safety;
    smooth.checked = settings.smooth;
  }

  /** Replaces the world in a way that can be undone, and plays its answer. */
  open(world: World): void {
    this.history.push(world);
    this.replay();
    // On a phone the buttons are far below the map.
    element("stage", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** Calls `changed` once, when the world or the settings are no longer what they are now. */
  onNextChange(changed: () => void): void {
    this.#tellWatchers();
    this.#watchers.push({ world: this.history.now, settings: this.#settingsKey, changed });
  }

  get #settingsKey(): string {
    return JSON.stringify(this.settings);
  }

  #tellWatchers(): void {
    this.#watchers = this.#watchers.filter(({ world, settings, changed }) => {
      const isSame = world === this.history.now && settings === this.#settingsKey;
      if (!isSame) changed();
      return isSame;
    });
  }

  replay(): void {
    this.#wantsToPlay = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.refresh();
  }

  pause(): void {
    this.#player.stopAt(this.#player.tick);
  }

  /** Brings the page up to date at the next frame, however often it is asked. */
  refresh(): void {
    if (!shows(this.settings.job, radio("tool").value as Tool))
      radio("tool", "wall").checked = true;
    this.#tellWatchers();
    if (this.#isRefreshDue) return;
    this.#isRefreshDue = true;
    requestAnimationFrame(() => {
      try {
        this.#update();
      } finally {
        this.#isRefreshDue = false;
      }
    });
  }

  #update(): void {
    const world = this.history.now;
    const settings = this.settings;
    if (this.#solved?.world !== world || this.#solved.settings !== this.#settingsKey) {
      this.#solved = { world, settings: this.#settingsKey };
      this.#answer = solve(world, settings);
      this.#player.load(this.#answer.lastTick, this.#answer.restingTick ?? this.#answer.lastTick);
      describe(this.#answer, settings);
    }
    if (this.#wantsToPlay) {
      this.#wantsToPlay = false;
      this.#player.stopAt(0);
      this.#player.play();
    }
    element("undo", HTMLButtonElement).disabled = this.history.past.length === 0;
    element("redo", HTMLButtonElement).disabled = this.history.future.length === 0;
    draw({
      world,
      settings,
      answer: this.#answer,
      tick: this.#player.tick,
      cursor: this.#input.cursor,
    });
  }
}

function describe(answer: Answer, settings: Settings): void {
  element("headline", HTMLElement).textContent = answer.headline;
  element("meaning", HTMLElement).textContent = answer.meaning;
  smooth.disabled = settings.moves === "hex";
  const slow = [`Slow ground, which costs ${SLOW_COST} and darkens other colours`, css(INK.slow)];
  const entries = [...answer.legend, slow].map(([label, background]) => {
    const sample = make("i");
    sample.style.background = background;
    sample.classList.toggle("ramp", background.includes("gradient"));
    return make("li", sample, label);
  });
  element("legend", HTMLElement).replaceChildren(...entries);
  for (const option of document.querySelectorAll<HTMLElement>("[data-job]")) {
    option.hidden = option.dataset.job !== settings.job;
  }
}
