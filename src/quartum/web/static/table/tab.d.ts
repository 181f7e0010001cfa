export function showTable(): void;
