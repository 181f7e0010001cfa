export function showSolve(values: URLSearchParams): void;
