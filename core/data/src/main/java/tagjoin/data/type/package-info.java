/**
 * Column types, and the rules by which two of them compare or merge. Read {@link ColumnType} first,
 * then {@link ComparisonRule}.
 */
package tagjoin.data.type;
