package tagjoin.validate.proof.replay;

import tagjoin.data.row.BlockSink;
import tagjoin.validate.proof.AggregateBlock;

/**
 * Counts one side of a join by key. It takes blocks of rows, and aggregates of rows that are
 * counted already.
 */
public interface RowCounter extends BlockSink, AggregateBlock.Sink {}
