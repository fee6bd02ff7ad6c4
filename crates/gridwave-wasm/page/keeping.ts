// Keeps the drawing through a reload, and the address in step with it.

import type { App } from "./app.js";
import { attempt, say } from "./dom.js";
import { decode, encode } from "./link.js";

const KEY = "gridwave";
const NOT_KEPT = "This browser does not let the page keep your drawing, so a reload will lose it.";
const MOST_CELLS_IN_A_LINK = 128 * 128;

/** Brings back this tab's drawing, and then opens the link in the address if there is one. */
export function keep(app: App): void {
  const follow = () =>
    location.hash.length > 1 &&
    attempt("Could not open the link", () => show(app, location.hash.slice(1)));
  try {
    const kept = sessionStorage.getItem(KEY);
    if (kept) [app.history.now, app.settings] = decode(kept);
  } catch {
    say(NOT_KEPT);
  }
  follow();
  addEventListener("hashchange", follow);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    try {
      sessionStorage.setItem(KEY, encode(app.history.now, app.settings));
    } catch {
      say(NOT_KEPT);
    }
  });
}

function show(app: App, link: string): void {
  const [world, settings] = decode(link);
  app.settings = settings;
  app.open(world);
  leaveAddressUntilChange(app);
}

export async function copyLink(app: App): Promise<void> {
  const cells = app.history.now.ground.length;
  if (cells > MOST_CELLS_IN_A_LINK) {
    throw new Error(`a link holds up to ${MOST_CELLS_IN_A_LINK} cells, and this map has ${cells}`);
  }
  history.replaceState(null, "", `#${encode(app.history.now, app.settings)}`);
  leaveAddressUntilChange(app);
  try {
    await navigator.clipboard.writeText(location.href);
    say("The link is copied.");
  } catch {
    say("The link is in the address bar.");
  }
}

/** A link that outlived its map would bring that map back at the next reload. */
function leaveAddressUntilChange(app: App): void {
  const [page] = location.href.split("#");
  const link = location.href;
  app.onNextChange(() => location.href === link && history.replaceState(null, "", page));
}
