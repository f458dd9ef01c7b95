package tagjoin.catalog;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.CatalogSpec;
import tagjoin.spec.Location;
import tagjoin.storage.Storage;

/**
 * A connection to the job's catalog. What the catalog throws reaches the user without the job's
 * secrets.
 */
public final class IcebergCatalog implements Closeable {
  /** The secrets that Hadoop's credential providers are asked for. They cannot list their own. */
  private static final List<String> STORED_SECRETS =
      List.of("uri", "token", "credential", "jdbc.password", "rest.auth.basic.password");

  private static final String SQLITE = "jdbc:sqlite:";

  private final CatalogSpec spec;
  private final Configuration conf;
  private final Map<String, String> properties;

  /** What the credential providers have. It is kept apart, so that no message is made from it. */
  private final Map<String, String> stored = new HashMap<>();

  private @Nullable Catalog connected;

  public IcebergCatalog(CatalogSpec spec, Configuration conf) throws IOException {
    this.spec = spec;
    this.conf = conf;
    this.properties = new HashMap<>(spec.properties());
    for (String name : STORED_SECRETS) {
      char[] secret = conf.getPassword(CatalogSpec.HADOOP_PREFIX + name);
      if (secret != null && conf.get(CatalogSpec.HADOOP_PREFIX + name) == null) {
        stored.put(name, new String(secret));
      }
    }
    properties.putAll(conf.getPropsWithPrefix(CatalogSpec.HADOOP_PREFIX));
    properties.put(CatalogProperties.FILE_IO_IMPL, HadoopFiles.class.getName());
    // A REST catalog's warehouse may be a name.
    String warehouse = properties.get(CatalogProperties.WAREHOUSE_LOCATION);
    if (warehouse != null && Stream.of("jdbc", "hadoop", "hive").anyMatch(this::isOfType)) {
      properties.put(
          CatalogProperties.WAREHOUSE_LOCATION,
          new Location(spec.base(), warehouse).resolve(conf).toString());
    }
    if (isOfType("jdbc")
        && (warehouse == null
            || (!properties.getOrDefault(CatalogProperties.URI, "").startsWith("jdbc:")
                && !stored.containsKey(CatalogProperties.URI)))) {
      throw TagjoinException.wrongJob(
          "%s: A catalog of type jdbc needs a 'warehouse', and a 'uri' such as"
              + " jdbc:sqlite:catalog.db. Correct them.",
          spec.place());
    }
    sqliteFile().ifPresent(file -> properties.put(CatalogProperties.URI, SQLITE + file));
  }

  private boolean isOfType(String type) {
    return type.equalsIgnoreCase(properties.get(CatalogUtil.ICEBERG_CATALOG_TYPE));
  }

  /** The database, if the catalog's URI is just the path of a SQLite file. */
  private Optional<java.nio.file.Path> sqliteFile() {
    java.nio.file.Path base =
        Storage.isLocal(spec.base()) ? Storage.asLocal(spec.base()) : java.nio.file.Path.of("");
    return Optional.ofNullable(properties.get(CatalogProperties.URI))
        .filter(uri -> uri.matches(SQLITE + "[^:?]+"))
        .map(uri -> base.resolve(uri.substring(SQLITE.length())).toAbsolutePath());
  }

  /** Throws if two commits at once could both seem to succeed. */
  public void checkCommitsAreAtomic() {
    String warehouse = properties.getOrDefault(CatalogProperties.WAREHOUSE_LOCATION, "");
    boolean isHadoop =
        isOfType("hadoop")
            || properties
                .getOrDefault(CatalogProperties.CATALOG_IMPL, "")
                .endsWith(".HadoopCatalog");
    if (isHadoop && !warehouse.startsWith("hdfs:")) {
      throw TagjoinException.wrongJob(
          "%s: A Hadoop catalog commits safely only on HDFS, and could lose a night on %s. Nothing"
              + " was run. Use a catalog of type rest, hive or jdbc.",
          spec.place(), warehouse);
    }
  }

  /**
   * Throws if a SQLite catalog was copied together with its relative warehouse. Its tables still
   * lie in the original's, which a commit would change.
   */
  public void checkIsNoCopy(Table table) throws IOException {
    String written = spec.properties().getOrDefault(CatalogProperties.WAREHOUSE_LOCATION, "/");
    Location warehouse = new Location(spec.base(), written);
    if (sqliteFile().isPresent()
        && warehouse.prefix().isEmpty()
        && !Storage.isWithin(
            Storage.real(Storage.qualified(new Path(table.location()), conf)),
            Storage.real(warehouse.resolve(conf)))) {
      throw TagjoinException.wrongJob(
          "%s: The catalog has this table in %s, outside the warehouse %s, as when a job's folder"
              + " was copied. Nothing was run. Delete the copied catalog and warehouse to start"
              + " anew, or give 'warehouse' as an absolute path to go on.",
          spec.place(), table.location(), written);
    }
  }

  /** The table as it is now, if there is one. */
  public Optional<Table> load(String table) {
    // Connecting would make the file.
    if (sqliteFile().filter(Files::notExists).isPresent()) {
      return Optional.empty();
    }
    return asking(
        table,
        () -> {
          try {
            return Optional.of(catalog().loadTable(TableIdentifier.parse(table)));
          } catch (NoSuchTableException | NoSuchNamespaceException none) {
            return Optional.empty();
          }
        });
  }

  /** The same, in a form that never changes, and that can be read after the catalog is closed. */
  public Optional<Table> loadToRead(String table) {
    return load(table).map(IcebergCatalog::asItIs);
  }

  /** A table as it was last loaded, which no later commit changes. */
  public static Table asItIs(Table table) {
    TableMetadata metadata = ((HasTableOperations) table).operations().current();
    return new BaseTable(
        new StaticTableOperations(metadata, table.io(), table.locationProvider()), table.name());
  }

  /** Starts the transaction that makes a table. Its namespace is made now, if there is none. */
  public Transaction create(String table, Schema schema, PartitionSpec partitions)
      throws IOException {
    if (sqliteFile().isPresent()) {
      Files.createDirectories(sqliteFile().orElseThrow().getParent());
    }
    TableIdentifier id = TableIdentifier.parse(table);
    return asking(
        table,
        () -> {
          if (catalog() instanceof SupportsNamespaces namespaces
              && !namespaces.namespaceExists(id.namespace())) {
            try {
              namespaces.createNamespace(id.namespace());
            } catch (RuntimeException failure) {
              // Another run may just have made it.
              if (!namespaces.namespaceExists(id.namespace())) {
                throw failure;
              }
            }
          }
          return catalog().buildTable(id, schema).withPartitionSpec(partitions).createTransaction();
        });
  }

  /** The error for a table that a job must read, and that the catalog lacks. */
  public TagjoinException noTable(String table, FileLine place) {
    if (sqliteFile().filter(Files::notExists).isPresent()) {
      return TagjoinException.wrongJob(
              "%s: The catalog's file %s does not exist, so there is no table %s. Check its 'uri'.",
              spec.place(), sqliteFile().orElseThrow(), table)
          .coded(ErrorCode.MISSING_INPUT);
    }
    return TagjoinException.wrongJob(
            "%s: The catalog has no Iceberg table %s. Check the spelling%s.",
            place,
            table,
            isOfType("jdbc")
                ? ", and the catalog's 'uri'. Its 'name' is '"
                    + name()
                    + "', and must be the one that the table's writer used"
                : "")
        .coded(ErrorCode.MISSING_INPUT);
  }

  private String name() {
    return properties.getOrDefault("name", "default");
  }

  private Catalog catalog() {
    if (connected == null) {
      connected = CatalogUtil.buildIcebergCatalog(name(), withStored(), conf);
    }
    return connected;
  }

  private Map<String, String> withStored() {
    Map<String, String> all = new HashMap<>(properties);
    all.putAll(stored);
    return all;
  }

  private <T> T asking(String table, Supplier<T> question) {
    try {
      return question.get();
    } catch (AlreadyExistsException lostARace) {
      throw lostARace;
    } catch (RuntimeException | LinkageError failure) {
      throw explain(table, failure);
    }
  }

  private TagjoinException explain(String table, Throwable failure) {
    if (ExceptionUtils.indexOfType(failure, TagjoinException.class) >= 0) {
      return TagjoinException.from(failure);
    }
    Throwable root = ExceptionUtils.getRootCause(failure);
    Message cause = describe(failure);
    if (root instanceof ReflectiveOperationException
        || root instanceof NoClassDefFoundError
        || cause.text().contains("No suitable driver")) {
      return TagjoinException.wrongJob(
          "%s: The catalog needs jars that tagjoin does not bring, such as a database's driver or"
              + " Hive's client (%s). Name them in HADOOP_CLASSPATH.",
          spec.place(), cause);
    }
    if (ExceptionUtils.indexOfType(failure, NotFoundException.class) >= 0) {
      return TagjoinException.broken(
          "%s: The catalog names a file for %s that cannot be read (%s). A table keeps its absolute"
              + " location, so put it back if it was moved, or check your right to read it.",
          spec.place(), table, cause);
    }
    if (connected == null
        && (root instanceof IllegalArgumentException
            || root instanceof NullPointerException
            || root instanceof UnsupportedOperationException)) {
      return TagjoinException.wrongJob(
          "%s: Iceberg refuses the catalog's properties (%s). Correct them.", spec.place(), cause);
    }
    return TagjoinException.broken(
        "%s: The catalog could not be asked for %s (%s). Check its 'uri' and its credentials, and"
            + " run again.",
        spec.place(), table, cause);
  }

  /**
   * What the catalog threw, without any secret. Such a failure is never kept as a cause, which a
   * log would show.
   */
  public Message describe(Throwable failure) {
    String text = Causes.describe(failure);
    for (Map.Entry<String, String> property : withStored().entrySet()) {
      if (CatalogSpec.isSecret(property.getKey(), property.getValue())) {
        text = text.replace(property.getValue(), CatalogSpec.WITHHELD);
      }
    }
    // A server may quote a part of a secret.
    return Message.ofValues(text);
  }

  @Override
  public void close() throws IOException {
    if (connected instanceof Closeable open) {
      open.close();
    }
  }
}
