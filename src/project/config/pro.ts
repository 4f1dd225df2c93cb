export const proFields = {};
