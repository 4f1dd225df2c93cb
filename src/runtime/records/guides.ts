/** Documents that an install seeds, and that the team then keeps. */
export const INVARIANTS = "ARCHITECTURE_INVARIANTS.md";
export const CONVENTIONS = "docs/code-convention.yaml";
