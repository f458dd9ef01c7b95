/**
 * Column types, and how typed values are parsed, printed, compared and sorted. Read {@link
 * ColumnType} first, then {@link ValueCodec} and {@link ComparisonRule}.
 */
package tagjoin.data.type;
