package tagjoin.core.key;

import org.jspecify.annotations.Nullable;
import tagjoin.core.job.How;
import tagjoin.core.job.Notation;
import tagjoin.core.type.ColumnType;

/**
 * One column of one side's key.
 *
 * @param type if not null, values are compared as values of this type and {@code how} is unused
 */
public record KeyPart(int column, How how, Notation notation, @Nullable ColumnType type) {}
