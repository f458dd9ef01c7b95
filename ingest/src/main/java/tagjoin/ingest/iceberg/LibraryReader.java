package tagjoin.ingest.iceberg;

import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SingleValueParser;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.DeleteFilter;
import org.apache.iceberg.data.IdentityPartitionConverters;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.DeleteCounter;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;
import tagjoin.catalog.IcebergTypes;
import tagjoin.catalog.SnapshotFile;
import tagjoin.catalog.TableSnapshot;
import tagjoin.formats.codec.Damage;

/** Reads a data file and its delete files with Iceberg's own readers. */
final class LibraryReader {
  private static final String NAME = "Iceberg";

  private final SnapshotFile file;
  private final Schema schema;
  private final @Nullable String nameMapping;
  private final FileIO files;

  /** Takes a record and its position in the file. */
  interface RecordSink {
    void accept(Record record, long position) throws IOException;
  }

  LibraryReader(SnapshotFile file, TableSnapshot.Columns columns, FileIO files) {
    this.file = file;
    this.schema = columns.parsed();
    this.nameMapping = columns.nameMapping();
    this.files = files;
  }

  Schema schema() {
    return schema;
  }

  /** Hands over some columns of every row, deleted or not, and returns how many rows there were. */
  long read(Schema projection, RecordSink sink) throws IOException {
    Map<Integer, @Nullable Object> constants = new HashMap<>();
    file.constants()
        .forEach((id, json) -> constants.put(id, constantOf(schema.findType(id), json)));
    ReadBuilder<Record, ?> reader =
        FormatModelRegistry.readBuilder(
            FileFormat.valueOf(file.format()),
            Record.class,
            files.newInputFile(file.location(), file.bytes()));
    reader.project(projection).idToConstant(constants);
    if (nameMapping != null) {
      reader.withNameMapping(NameMappingParser.fromJson(nameMapping));
    }
    long position = 0;
    try (CloseableIterable<Record> all = decoding(reader::build)) {
      Iterator<Record> records = decoding(all::iterator);
      while (decoding(records::hasNext)) {
        sink.accept(decoding(records::next), position++);
      }
    }
    return position;
  }

  private static @Nullable Object constantOf(Type type, String json) {
    // Iceberg writes NaN and the infinities in quotes, and cannot read that.
    boolean isNotFinite = IcebergTypes.of(type).isFloatingPoint() && json.startsWith("\"");
    return isNotFinite
        ? Conversions.fromPartitionString(type, StringUtils.strip(json, "\""))
        : IdentityPartitionConverters.convertConstant(type, SingleValueParser.fromJson(type, json));
  }

  /** Tells by a row's position whether it is deleted. */
  LongPredicate deletedRows() throws IOException {
    if (file.deletes().isEmpty()) {
      return position -> false;
    }
    Deletes deletes = new Deletes();
    String name = "A delete file for " + file.location();
    PositionDeleteIndex byPosition =
        Damage.decoding(
            name,
            NAME,
            () ->
                deletes.hasPosDeletes()
                    ? deletes.deletedRowPositions()
                    : PositionDeleteIndex.empty());
    BitSet byValue = new BitSet();
    if (deletes.hasEqDeletes()) {
      Predicate<Record> stays = Damage.decoding(name, NAME, deletes::eqDeletedRowFilter);
      long unused =
          read(
              deletes.requiredSchema(),
              (record, position) -> byValue.set(Math.toIntExact(position), !stays.test(record)));
    }
    return position ->
        byPosition.isDeleted(position)
            || (position < byValue.length() && byValue.get((int) position));
  }

  private DeleteFile toIceberg(SnapshotFile.Deletes deletes) {
    FileMetadata.Builder built =
        FileMetadata.deleteFileBuilder(PartitionSpec.unpartitioned())
            .withPath(deletes.location())
            .withFormat(deletes.format())
            .withFileSizeInBytes(deletes.bytes())
            .withRecordCount(deletes.rows());
    if (deletes.offset() != null && deletes.length() != null) {
      built
          .withContentOffset(deletes.offset())
          .withContentSizeInBytes(deletes.length())
          .withReferencedDataFile(file.location());
    }
    int[] ids = deletes.equalityIds().stream().mapToInt(Integer::intValue).toArray();
    return (ids.length == 0 ? built.ofPositionDeletes() : built.ofEqualityDeletes(ids)).build();
  }

  private <T> T decoding(IOSupplier<T> step) {
    return Damage.decoding(file.location(), NAME, step);
  }

  /** Loads the file's deletes, and names the columns that its equality deletes need. */
  private final class Deletes extends DeleteFilter<Record> {
    private final InternalRecordWrapper wrapper =
        new InternalRecordWrapper(requiredSchema().asStruct());

    Deletes() {
      super(
          file.location(),
          file.deletes().stream().map(LibraryReader.this::toIceberg).toList(),
          schema,
          new Schema(),
          new DeleteCounter(),
          false);
    }

    @Override
    protected StructLike asStructLike(Record record) {
      return wrapper.wrap(record);
    }

    @Override
    protected InputFile getInputFile(String location) {
      return files.newInputFile(location);
    }
  }
}
