// The page, opened from the disk and used as a visitor would use it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions, Page } from "playwright-core";
import { launch } from "./browser.js";

const TARGET = `${process.env.GRIDWAVE_ROOT}/target`;
const ADDRESS = pathToFileURL(`${TARGET}/web/index.html`).href;
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = {
  viewport: { width: 375, height: 720 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
const OFFICE = [9, 21];

const browser = await launch();
after(() => browser.close());

/** Also fails if the page has an error, or asks for anything but its own files. */
function visit(
  name: string,
  use: (page: Page) => Promise<void>,
  device: BrowserContextOptions = DESKTOP,
) {
  test(name, async () => {
    const page = await browser.newPage(device);
    page.setDefaultTimeout(15_000);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()),
    );
    try {
      await page.goto(ADDRESS);
      await shows(page, "#headline", "Out in 26 ticks");
      await use(page);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}

async function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  try {
    await page.locator(selector, { hasText: text }).waitFor();
  } catch {
    assert.fail(`${selector} says "${await page.textContent(selector)}", not "${text}"`);
  }
}

/** Where the middle of a cell is in the window. */
async function at(
  page: Page,
  row: number,
  col: number,
  [rows, cols] = OFFICE,
): Promise<[number, number]> {
  await page.locator("#map").scrollIntoViewIfNeeded();
  const box = await page.locator("#map").boundingBox();
  assert.ok(box);
  return [box.x + ((col + 0.5) * box.width) / cols, box.y + ((row + 0.5) * box.height) / rows];
}

/** The colour near a corner of one of the office's cells, clear of its number. */
function colourOf(page: Page, row: number, col: number): Promise<string> {
  const read = async ([down, across]: number[]) => {
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    const pixel = canvas
      .getContext("2d")
      ?.getImageData(across * canvas.width, down * canvas.height, 1, 1);
    return pixel?.data.slice(0, 3).join() ?? "";
  };
  return page.evaluate(read, [(row + 0.15) / OFFICE[0], (col + 0.15) / OFFICE[1]]);
}

async function stroke(page: Page, from: Pair, to: Pair, size = OFFICE): Promise<void> {
  await page.mouse.move(...(await at(page, ...from, size)));
  await page.mouse.down();
  await page.mouse.move(...(await at(page, ...to, size)));
  await page.mouse.up();
}

type Pair = [number, number];

const choose = (page: Page, name: string) => page.getByRole("radio", { name }).check();

function openFile(page: Page, name: string, contents: string | Buffer, mimeType = "text/plain") {
  return page.setInputFiles("#file", { name, mimeType, buffer: Buffer.from(contents) });
}

async function screenshot(page: Page, name: string): Promise<void> {
  await page.screenshot({
    path: `${TARGET}/screenshots/${name}.png`,
    fullPage: true,
  });
}

visit("it opens on the burning office, and plays, steps and scrubs", async (page) => {
  await shows(page, "#clock", /Tick [1-9]/);
  await shows(page, "#play", "Pause");
  await page.fill("#tick", "1");
  await shows(page, "#play", "Play");
  assert.equal(await colourOf(page, 1, 3), "228,228,222");
  await page.click("#step");
  await shows(page, "#clock", "Tick 2 of 26");
  assert.match(await colourOf(page, 1, 3), /^2\d\d,\d\d,\d\d$/);
  await page.fill("#tick", "12");
  await screenshot(page, "escape");
  await page.check("#safety");
  await shows(page, "#meaning", "last tick");
  // Beside the fire one must leave at once, and a tick later it is too late.
  assert.equal(await colourOf(page, 1, 2), "245,138,60");
  await page.click("#step");
  await shows(page, "#clock", "Tick 1 of");
  assert.equal(await colourOf(page, 1, 2), "196,40,28");
  await screenshot(page, "safety");
});

visit("walls change each job's answer, and are undone", async (page) => {
  await page.mouse.click(...(await at(page, 7, 19)));
  await shows(page, "#headline", "There is no way out");
  await choose(page, "Distances");
  await shows(page, "#headline", "The goal cannot be reached");
  await choose(page, "Regions");
  await shows(page, "#headline", "2 regions");
  await page.locator("#tick").press("End");
  await screenshot(page, "regions");
  await page.click("#undo");
  await shows(page, "#headline", "1 region,");
  await page.click("#redo");
  await shows(page, "#headline", "2 regions");
});

visit("the answer follows a dragged marker, slow ground, fire and the moves", async (page) => {
  await choose(page, "Distances");
  await choose(page, "Start");
  await page.mouse.move(...(await at(page, 6, 3)));
  await page.mouse.down();
  await page.mouse.move(...(await at(page, 7, 16)), { steps: 4 });
  await shows(page, "#headline", "The goal is 4 away");
  await page.mouse.up();
  await choose(page, "Slow");
  await page.mouse.click(...(await at(page, 7, 19)));
  await shows(page, "#headline", "The goal is 7 away, in 4 steps");
  await choose(page, "Escape");
  await shows(page, "#headline", "Out in 7 ticks");
  await choose(page, "Fire");
  await page.mouse.click(...(await at(page, 5, 19)));
  await shows(page, "#headline", "There is no way out");
  for (let i = 0; i < 3; i++) await page.keyboard.press("Control+z");
  await shows(page, "#headline", "Out in 26 ticks");
  await page.selectOption("#moves", "8");
  await shows(page, "#headline", "Out in 17 ticks");
});

visit("a tool changes nothing that the view hides", async (page) => {
  await openFile(page, "a.txt", "..S..\n..*..\n..E..\n");
  await choose(page, "Goal");
  await choose(page, "Regions");
  await stroke(page, [0, 2], [2, 2], [3, 5]);
  await shows(page, "#headline", "2 regions, the largest of 6 cells");
  await choose(page, "Distances");
  await shows(page, "#headline", "The start is under a wall");
  await page.reload();
  await shows(page, "#headline", "The start is under a wall");
  await choose(page, "Erase");
  await stroke(page, [0, 2], [2, 2], [3, 5]);
  await shows(page, "#headline", "The goal is 2 away");
  await choose(page, "Escape");
  await shows(page, "#headline", "There is no way out");
});

visit("a wall covers the exit, and a new map has no fire", async (page) => {
  await stroke(page, [7, 20], [6, 20]);
  await shows(page, "#headline", "There is no way out");
  await choose(page, "Erase");
  await page.mouse.click(...(await at(page, 7, 20)));
  await shows(page, "#headline", "Out in 26 ticks");
  await page.selectOption("#kind", "empty");
  await page.click("#generate");
  await shows(page, "#meaning", "There is no fire yet");
  await shows(page, "#legend", "Slow ground");
});

visit(
  "the numbers on the route are the walker's ticks, even where the fire has been",
  async (page) => {
    await openFile(page, "a.txt", "*.S.....E\n");
    await shows(page, "#headline", "Out in 6 ticks");
    await page.fill("#tick", "5");
    const drawn = await page.evaluate(async () => {
      const texts: string[] = [];
      await new Promise(requestAnimationFrame);
      CanvasRenderingContext2D.prototype.fillText = (text) => void texts.push(text);
      document.getElementById("step")?.click();
      await new Promise(requestAnimationFrame);
      return texts.join("");
    });
    assert.equal(drawn, "010123456GS");
  },
);

visit("a fleet reaches its goals, and follows a new wall", async (page) => {
  await choose(page, "Fleet");
  await shows(page, "#headline", /\d+ units at their goals in \d+ ticks/);
  await page.fill("#tick", "4");
  await screenshot(page, "fleet");
  const before = await page.textContent("#headline");
  await stroke(page, [0, 10], [8, 10]);
  await page.locator("#headline", { hasNotText: before ?? "" }).waitFor();
  await page.click("#generate");
  await shows(page, "#headline", /\d\d+ units/);
  await page.fill("#tick", "20");
  await screenshot(page, "fleet-caves");
  await page.selectOption("#moves", "knight");
  await shows(page, "#headline", "There is no answer");
});

visit("a reload keeps the drawing, and not the link that it began as", async (page) => {
  await page.click("#link");
  await shows(page, "#message", "The link is");
  await page.mouse.click(...(await at(page, 7, 19)));
  await shows(page, "#headline", "There is no way out");
  assert.equal(page.url(), ADDRESS);
  await page.reload();
  await shows(page, "#headline", "There is no way out");
});

visit("a damaged link is refused, and one from gridwave 0.1 opens", async (page) => {
  await page.click("#link");
  await shows(page, "#message", "The link is");
  const link = page.url();
  for (let i = link.indexOf("#") + 1; i < link.length; i += 13) {
    await page.click("#dismiss");
    await page.goto(link.slice(0, i) + (link[i] === "B" ? "C" : "B") + link.slice(i + 1));
    await page.locator("#notice.error", { hasText: "cut short or damaged" }).waitFor();
  }
  await page.goto(
    `${ADDRESS}#job=escape&moves=4&safety=0&smooth=0&size=1x5&starts=0.2&goals=0.4&map=DA`,
  );
  await shows(page, "#headline", "Out in 2 ticks");
  await shows(page, "#meaning", "The fire spreads");
});

visit("the keyboard draws", async (page) => {
  await page.focus("#map");
  for (let i = 0; i < 16; i++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+ArrowDown");
  await shows(page, "#headline", "There is no way out");
});

visit(
  "a phone's width holds the page, and a finger draws",
  async (page) => {
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      PHONE.viewport.width,
    );
    await page.fill("#tick", "12");
    await screenshot(page, "phone");
    await page.touchscreen.tap(...(await at(page, 7, 18)));
    await shows(page, "#clock", /Tick (\d+) of \1$/);
    assert.equal(await colourOf(page, 7, 18), "20,20,26");
    // This cell is next to the goal.
    await page.touchscreen.tap(...(await at(page, 7, 19)));
    assert.equal(await colourOf(page, 7, 19), "20,20,26");

    await choose(page, "Distances");
    await page.selectOption("#size", "161x257");
    await page.selectOption("#moves", "octile");
    await page.click("#generate");
    await shows(page, "#headline", /The goal is [\d.]+ away, in \d+ steps/);
    const box = await page.locator("#map").boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= PHONE.viewport.height);
    const isWhole = (text: Element) =>
      text.scrollWidth <= text.clientWidth && text.scrollHeight <= text.clientHeight;
    assert.ok(await page.locator("#headline").evaluate(isWhole));
    await screenshot(page, "phone-generated");
  },
  PHONE,
);

visit("a large map follows the pointer, and can be raced", async (page) => {
  await choose(page, "Distances");
  await page.selectOption("#kind", "empty");
  await page.selectOption("#size", "1024x1024");
  await page.click("#generate");
  await shows(page, "#headline", "The goal is 1637 away");
  await choose(page, "Start");
  await page.mouse.move(...(await at(page, 500, 100, [1024, 1024])));
  await page.mouse.down();
  await page.mouse.move(...(await at(page, 998, 998, [1024, 1024])));
  await shows(page, "#headline", /The goal is [45]\d away/);
  await page.mouse.up();
  await page.click("#race");
  await shows(page, "#times", /gridwave[\d.]+ [mµ]s.*queue[\d.]+ [mµ]s.*times as fast/);
  await screenshot(page, "race");
  await page.click("#link");
  await shows(page, "#message", "a link holds up to");
  await page.click("#office");
  await shows(page, "#times", "Times one distance map");
});

visit(
  "every kind of map works with every kind of moves",
  async (page) => {
    await choose(page, "Distances");
    for (let index = 0; index < 6; index++) {
      await page.selectOption("#moves", { index });
      await page.selectOption("#kind", { index });
      await page.click("#generate");
      await shows(page, "#play", "Pause");
      await shows(page, "#headline", "The goal");
      await page.locator("#tick").press("End");
      await screenshot(page, `moves-${index}`);
      assert.ok(await page.isHidden("#notice"));
    }
  },
  { ...DESKTOP, colorScheme: "dark" },
);

visit("text maps, Moving AI maps and pictures are read", async (page) => {
  await choose(page, "Regions");
  await openFile(page, "a.map", "type octile\nheight 1\nwidth 6\nmap\n..T.@.\n");
  await shows(page, "#headline", "3 regions, the largest of 2 cells");
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["S...#E\n"], "b.txt"));
    return dropped;
  });
  await page.dispatchEvent("#map", "drop", { dataTransfer });
  await shows(page, "#headline", "2 regions, the largest of 4 cells");
  const picture = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 9, height: 5 });
    canvas.getContext("2d")?.fillRect(2, 0, 1, 5);
    return canvas.toDataURL().split(",")[1];
  });
  await openFile(page, "c.png", Buffer.from(picture, "base64"), "image/png");
  await shows(page, "#headline", "2 regions, the largest of 30 cells");
  await openFile(page, "d.txt", "+--+--+--+\n|S    |E |\n+--+--+--+\n");
  await shows(page, "#headline", "2 regions, the largest of 3 cells");
});

visit("a link brings back the map and its settings", async (page) => {
  await page.selectOption("#moves", "hex");
  await choose(page, "Distances");
  await openFile(page, "a.txt", "S.#..\n*...E\n");
  await shows(page, "#headline", "The goal is 5 away");
  await page.click("#link");
  await shows(page, "#message", "The link is");
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await shows(page, "#headline", "The goal is 5 away");
  assert.equal(await page.inputValue("#moves"), "hex");
  await page.click("#link");
  assert.equal(page.url(), link);
});

visit("a bad file or link gives a message as text, and keeps the drawing", async (page) => {
  await page.mouse.click(...(await at(page, 7, 19)));
  await openFile(page, "<b>a.txt", "...\n..\n");
  await shows(page, "#message", /Could not read <b>a.txt: .*line 2/);
  await openFile(page, "a.png", "\x89PNG", "image/png");
  await shows(page, "#message", "cannot read the picture");
  const links = {
    "size=1x3&map=A&starts=<b>0": '"<b>0" is no cell',
    "size=99999x99999&map=A": '"size" must be',
    "size=9x9&map=A": "cut short",
    "size=1x3&map=A&moves=rook": '"moves" must be',
  };
  for (const [link, message] of Object.entries(links)) {
    await page.goto(`${ADDRESS}#${link}`);
    await shows(page, "#message", message);
    assert.equal(await page.locator("#message *").count(), 0);
  }
  await shows(page, "#headline", "There is no way out");
});
