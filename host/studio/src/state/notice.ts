/** Messages that show on every tab. Each subject has at most one, which replaces its last. */

import { signal } from "@preact/signals";

export interface Notice {
  subject: string;
  text: string;
  isError: boolean;
}

export const notices = signal<Notice[]>([]);

/** The user's next choice closes a notice of the usual subject, and leaves all others open. */
const USUAL = "choice";

export function closeNotice(subject = USUAL) {
  notices.value = notices.peek().filter((notice) => notice.subject !== subject);
}

function post(notice: Notice) {
  closeNotice(notice.subject);
  notices.value = [...notices.peek(), notice];
}

export function say(text: string, subject = USUAL) {
  post({ subject, text, isError: false });
}

export function messageOf(error: unknown) {
  return error instanceof Error ? error.message : String(error);
}

/** Ends work that the user no longer waits for, so it is no news. */
export class Superseded extends Error {}

export function complain(error: unknown, subject = USUAL) {
  if (!(error instanceof Superseded)) post({ subject, text: messageOf(error), isError: true });
}
