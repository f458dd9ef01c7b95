package tagjoin.ingest.form;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.core.message.Message;
import tagjoin.core.type.Column;
import tagjoin.ingest.listing.InputFile;

/**
 * What was settled about one file before its rows are read.
 *
 * @param csv null for Parquet
 * @param columns the columns that are kept, in the file's order
 * @param firstField the field that holds the first of them: 1 after a nameless index, else 0
 * @param dataOffset where in the text the rows start
 * @param dataLine the line on which they start
 * @param description all that, for people
 */
public record FileForm(
    InputFile file,
    @Nullable CsvLayout csv,
    List<Column> columns,
    int firstField,
    long dataOffset,
    long dataLine,
    String description,
    List<Message> warnings) {}
