import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Starts the browser that `CHROMIUM` names, or else one that is on the path. */
export function launch(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = folders
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync);
  const executablePath = process.env.CHROMIUM ?? found;
  if (!executablePath) {
    throw new Error("Chromium is missing; install it, or set CHROMIUM to its path");
  }
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
