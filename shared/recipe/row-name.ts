/** In a target within a row, it stands for that row's own name. */
export const ROW_NAME = '{row}';
