export const workflowFields = {};
