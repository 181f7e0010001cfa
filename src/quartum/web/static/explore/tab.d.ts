export function showExplore(values: URLSearchParams): void;
