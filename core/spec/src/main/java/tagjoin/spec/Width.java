package tagjoin.spec;

/**
 * An entry of a table's {@code widths}: a column, and the characters that it takes of each line.
 */
public record Width(String column, int characters) {}
