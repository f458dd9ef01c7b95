/**
 * The values of typed columns: how they are parsed, printed, carried in rows, compared and sorted.
 * Each type has a {@link ValueCodec}, which is the place to start. {@link BinaryCell} is the layout
 * of a value in a row, and {@link ValueNormalizer} says which values are equal.
 */
package tagjoin.data.value;
