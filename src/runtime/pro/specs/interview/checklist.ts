export const CHECKLIST = {
  "goal.aim": "What is the aim, in one sentence?",
  "goal.user": "Who uses it?",
  "goal.scenario": "What does one successful use look like, from start to end?",
  "goal.cost": "What does it cost not to have it?",
  "goal.boundary": "Where does the first release end?",
  "constraints.forbidden": "What must it never do?",
  "constraints.stack": "Which stack is it built on?",
  "constraints.integrations": "Which systems does it have to work with?",
  "constraints.priorities": "In which order do speed, security and cost come?",
  "success.testable": "Which results can be tested?",
  "success.edges": "What are the edge cases?",
  "success.verification": "How is each result checked?",
  "success.failures": "What happens on failure?",
  "context.structure": "How is the code around it structured?",
  "context.reach": "How far does the change reach?",
  "context.tests": "Which tests exist there?",
} as const;

export type Item = keyof typeof CHECKLIST;
export const ITEMS = Object.keys(CHECKLIST) as [Item, ...Item[]];

export const KINDS = ["new", "existing"] as const;
export type Kind = (typeof KINDS)[number];

/** The weight of each dimension, for a new project and for existing code. */
export const WEIGHTS: Record<Kind, Record<string, number>> = {
  new: { goal: 0.4, constraints: 0.3, success: 0.3 },
  existing: { goal: 0.35, constraints: 0.25, success: 0.25, context: 0.15 },
};

export const MAX_AMBIGUITY = 0.2;

export function dimensionOf(item: Item): string {
  return item.slice(0, item.indexOf("."));
}
