package tagjoin.pipeline.commit.iceberg;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import tagjoin.catalog.IcebergTypes;
import tagjoin.catalog.PartitionValues;
import tagjoin.data.type.Column;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.formats.parquet.write.PartCopy;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/**
 * Copies proved parts into a table's partition, and describes each for the table's manifest. No
 * reader sees them before a commit.
 */
final class DataFileWriter {
  private final Table table;
  private final PartitionData partition;
  private final PartCopy copy;
  private final String location;
  private final Configuration conf;

  /** A data file, as the report and as the manifest list it. */
  record Written(StoredFile stored, DataFile file) {}

  /** The table must have all of the output's columns. */
  DataFileWriter(Table table, OutputColumns columns, Configuration conf) {
    Schema schema = table.schema();
    PartitionSpec spec = table.spec();
    this.table = table;
    this.partition = new PartitionData(spec.partitionType());
    for (int i = 0; i < spec.fields().size(); i++) {
      PartitionField field = spec.fields().get(i);
      if (field.transform().isIdentity()) {
        partition.set(
            i,
            PartitionValues.valueOf(
                columns.output(), schema.findColumnName(field.sourceId()), schema));
      }
    }
    this.copy =
        new PartCopy(
            columns.columns(),
            columns.lackedPartitions().stream()
                .map(
                    name ->
                        new PartCopy.Constant(
                            new Column(name, IcebergTypes.of(schema.asStruct().fieldType(name))),
                            PartitionValues.valueOf(columns.output(), name, schema)))
                .toList(),
            columns.idsIn(schema),
            conf);
    String any = UUID.randomUUID().toString();
    this.location =
        StringUtils.substringBeforeLast(
            spec.isUnpartitioned()
                ? table.locationProvider().newDataLocation(any)
                : table.locationProvider().newDataLocation(spec, partition, any),
            "/");
    this.conf = conf;
  }

  /** Where the files go. */
  Path folder() throws IOException {
    return Storage.qualified(new Path(location), conf);
  }

  Written write(ParquetFile part, String name) throws IOException {
    ChecksummedFiles files = new ChecksummedFiles(Storage.of(folder(), conf), folder(), "");
    ParquetMetadata footer;
    try {
      footer = copy.write(part, files.createForOutput(name));
    } finally {
      files.abandon();
    }
    StoredFile stored = files.made().get(0).at(name);
    DataFiles.Builder file =
        DataFiles.builder(table.spec())
            .withPath(location + "/" + name)
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(stored.bytes())
            .withMetrics(metricsOf(footer))
            .withSplitOffsets(ParquetUtil.getSplitOffsets(footer));
    return new Written(
        stored, (table.spec().isPartitioned() ? file.withPartition(partition) : file).build());
  }

  /**
   * Readers skip a file by its bounds. Iceberg would take them from the chunks that have some, so a
   * column with a chunk that has values but no bounds, as with a NaN, gets none.
   */
  private Metrics metricsOf(ParquetMetadata footer) {
    Metrics all = ParquetUtil.footerMetrics(footer, Stream.empty(), MetricsConfig.forTable(table));
    Set<Integer> unbounded =
        footer.getBlocks().stream()
            .flatMap(group -> group.getColumns().stream())
            .filter(
                chunk ->
                    !chunk.getStatistics().hasNonNullValue()
                        && chunk.getStatistics().getNumNulls() != chunk.getValueCount())
            .map(
                chunk ->
                    footer
                        .getFileMetaData()
                        .getSchema()
                        .getType(chunk.getPath().toArray())
                        .getId()
                        .intValue())
            .collect(Collectors.toSet());
    return new Metrics(
        all.recordCount(),
        all.columnSizes(),
        all.valueCounts(),
        all.nullValueCounts(),
        all.nanValueCounts(),
        without(unbounded, all.lowerBounds()),
        without(unbounded, all.upperBounds()));
  }

  private static Map<Integer, ByteBuffer> without(
      Set<Integer> ids, Map<Integer, ByteBuffer> bounds) {
    Map<Integer, ByteBuffer> kept = new HashMap<>(bounds);
    kept.keySet().removeAll(ids);
    return kept;
  }
}
