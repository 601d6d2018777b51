/** Where in the studio the user is. */

import { computed } from "@preact/signals";
import { storedForTab } from "./storage";

export const TABS = ["watch", "play", "learn", "draw", "program", "flash"] as const;
export const TOPICS = ["steps", "race", "solutions"] as const;

export const tab = storedForTab<(typeof TABS)[number]>("tab", "watch");
export const topic = storedForTab<(typeof TOPICS)[number]>("topic", "steps");

/** The topic of Learn that is on screen, if any. */
export const openTopic = computed(() => (tab.value === "learn" ? topic.value : null));
