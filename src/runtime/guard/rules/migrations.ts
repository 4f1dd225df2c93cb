import type { Command } from "../effect.ts";
import { mayOrderService } from "../program-kinds.ts";
import { partsOf } from "../words.ts";

const MENTION = /migrat|rollback|downgrade|undo/i;

const STARTS_OVER = /\bmigrat\w+ (fresh|reset|refresh)\b/;
const TO_THE_START =
  /\b(rollback|downgrade|revert|undo|redo|down)( \w+){0,2} (all|0|base|zero)\b|\bmigrate (version 0|first)\b/;

/** The words after these name a new migration, as in `make:migration reset_passwords`. */
const WRITES_ONE = /\b(create|generate|gen|g|make|new|add|revision|name)\b/;

/** Whether any migration tool is told to take every migration back, which drops every table. */
export function undoesAllMigrations(command: Command): boolean {
  const words = [command.name, ...command.args].filter((word) => /^[\w:=./-]{1,64}$/.test(word));
  if (!words.some((word) => MENTION.test(word)) || !mayOrderService(command)) return false;

  // golang-migrate takes every migration back unless it is given a number.
  if (command.name === "migrate" && command.args.at(-1) === "down") return true;

  const text = words.flatMap((word) => partsOf(word.replace(/[=/]/, "-")).filter(Boolean)).join(" ");
  return (STARTS_OVER.test(text) || TO_THE_START.test(text)) && !WRITES_ONE.test(text);
}
