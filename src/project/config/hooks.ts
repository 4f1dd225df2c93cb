export const hookFields = {};
