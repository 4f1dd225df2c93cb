import type { ScoreReport } from "./index.ts";

const COLOURS = ["#b3261e", "#b35900", "#8a7400", "#4d7c0f", "#15803d"];
const LABEL_WIDTH = 58;

export function badgeSvg({ level, truncated }: ScoreReport): string {
  const value = truncated ? "incomplete" : `L${level.index} ${level.name}`;
  const width = 14 + Math.round(value.length * 6.4);

  return `<svg xmlns="http://www.w3.org/2000/svg" width="${LABEL_WIDTH + width}" height="20" role="img">
  <title>harness: ${value}</title>
  <rect width="${LABEL_WIDTH}" height="20" fill="#555"/>
  <rect x="${LABEL_WIDTH}" width="${width}" height="20" fill="${truncated ? "#777" : COLOURS[level.index]}"/>
  <g fill="#fff" font-family="Verdana,sans-serif" font-size="11" text-anchor="middle">
    <text x="${LABEL_WIDTH / 2}" y="14">harness</text>
    <text x="${LABEL_WIDTH + width / 2}" y="14">${value}</text>
  </g>
</svg>
`;
}
