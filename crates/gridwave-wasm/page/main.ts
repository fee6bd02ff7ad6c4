// Loads gridwave, and connects each control to what it does.

import { init, initExtras, initMaps } from "gridwave";
import { App } from "./app.js";
import { attempt, element, onClick, radio, say } from "./dom.js";
import { copyLink, keep } from "./keeping.js";
import { fromFile, generated, type Kind, office } from "./maps.js";
import { css, INK } from "./palette.js";
import { race } from "./race.js";
import { shows, type Tool } from "./world.js";

function connectSettings(app: App): void {
  for (const id of ["moves", "safety", "smooth"]) {
    element(id, HTMLElement).addEventListener("change", () => app.refresh());
  }
  element("job", HTMLElement).addEventListener("change", () => app.replay());
  element("tool", HTMLElement).addEventListener("change", () => {
    // Go to a job in which the tool's work shows.
    const tool = radio("tool").value as Tool;
    if (!shows(app.settings.job, tool)) {
      radio("job", tool === "fire" ? "escape" : "distances").checked = true;
    }
    app.refresh();
  });
  addEventListener("resize", () => app.refresh());
}

function connectHistory(app: App): void {
  const go = (way: "undo" | "redo") => {
    app.history[way]();
    app.refresh();
  };
  onClick("undo", () => go("undo"));
  onClick("redo", () => go("redo"));
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    go(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}

function connectMaps(app: App): void {
  onClick("office", () => attempt("Could not open the office", () => app.open(office())));
  onClick("generate", () => {
    const kind = element("kind", HTMLSelectElement).value as Kind;
    const [rows, cols] = element("size", HTMLSelectElement).value.split("x").map(Number);
    attempt("Could not make a map", () => app.open(generated(kind, rows, cols)));
  });
}

function connectFiles(app: App): void {
  const open = (file: File | undefined) =>
    file &&
    attempt(`Could not read ${file.name}`, async () => {
      const [world, warnings] = await fromFile(file);
      app.open(world);
      say(warnings.join(" "));
    });
  const picker = element("file", HTMLInputElement);
  onClick("open", () => picker.click());
  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
    // Otherwise the same file could not be chosen again.
    picker.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer?.files[0]);
    });
  }
}

function connectRace(app: App): void {
  let isRacing = false;
  onClick("race", async () => {
    if (isRacing) return;
    isRacing = true;
    app.pause();
    await attempt("Could not race", () => race(app));
    isRacing = false;
  });
}

for (const [name, colour] of Object.entries(INK)) {
  document.documentElement.style.setProperty(`--${name}`, css(colour));
}
onClick("dismiss", () => say(""));
attempt("Could not start gridwave", async () => {
  await Promise.all([init(), initExtras(), initMaps()]);
  const app = new App(office());
  connectSettings(app);
  connectHistory(app);
  connectMaps(app);
  connectFiles(app);
  connectRace(app);
  onClick("link", () => attempt("Could not make a link", () => copyLink(app)));
  keep(app);
  app.replay();
});
