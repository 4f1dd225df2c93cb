import type { Probe } from "../../../runtime/doctor/probe.ts";
import { paint, printable, type Style } from "../../output.ts";

const STYLES: Record<Probe["status"], Style> = { fail: "red", warn: "yellow", pass: "green", skip: "dim" };

export function probesText(probes: readonly Probe[]): string {
  const width = Math.max(...probes.map((probe) => probe.id.length));

  const lines = probes.flatMap(({ id, status, detail, remedy }) => [
    `${paint(STYLES[status], status)}  ${id.padEnd(width)}  ${printable(detail)}`,
    ...(remedy ? [`${" ".repeat(width + 8)}${paint("cyan", remedy)}`] : []),
  ]);
  const countOf = (status: string): number => probes.filter((probe) => probe.status === status).length;
  const tally = Object.keys(STYLES).map((status) => `${countOf(status)} ${status}`);
  return [...lines, "", `Probes: ${tally.join(", ")}.`].join("\n");
}
