/** A text file. For a gate it is as the checked scope has it: the working tree, or the index with --staged. */
export interface SourceFile {
  path: string;
  text: string;
}
