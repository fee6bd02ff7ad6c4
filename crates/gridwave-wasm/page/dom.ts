// Finding and making elements. Text only ever enters the page as text.

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no #${id}`);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** The radio button of this name that is chosen, or that has `value`. */
export function radio(name: string, value?: string): HTMLInputElement {
  const all = document.querySelectorAll<HTMLInputElement>(`input[name=${name}]`);
  return [...all].find((input) => (value ? input.value === value : input.checked)) ?? all[0];
}

export function say(message: string, kind: "note" | "error" = "note"): void {
  const notice = element("notice", HTMLElement);
  notice.className = kind;
  notice.hidden = message === "";
  element("message", HTMLElement).textContent = message;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs something that the user asked for, and says why if it fails. */
export async function attempt(failure: string, action: () => unknown): Promise<void> {
  say("");
  try {
    await action();
  } catch (error) {
    say(`${failure}: ${messageOf(error)}`, "error");
  }
}

export function onClick(id: string, action: () => void): void {
  element(id, HTMLButtonElement).addEventListener("click", action);
}

/** Such as "1 tick" or "12 ticks". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
