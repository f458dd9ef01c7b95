package tagjoin.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.orc.CompressionKind;
import org.apache.orc.EncryptionAlgorithm;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code ReadersIT} has the files that Hive and Spark write. */
class OrcTest {
  private static final String SIMPLE = "struct<k:bigint,v:string>";

  @TempDir Path folder;

  private static void number(ColumnVector column, long value) {
    ((LongColumnVector) column).vector[0] = value;
  }

  private static void bytes(ColumnVector column, byte[] value) {
    ((BytesColumnVector) column).setVal(0, value);
  }

  private static void setNull(ColumnVector column) {
    column.noNulls = false;
    column.isNull[0] = true;
  }

  private void write(String schema, int rows, OrcFiles.RowFiller filler) throws IOException {
    OrcFiles.write(folder.resolve("t"), schema, rows, 1000, options -> options, filler);
  }

  private static void simple(ColumnVector[] columns, int row) {
    number(columns[0], row);
    bytes(columns[1], ("v" + row).getBytes(UTF_8));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BROTLI")
  void everyCodecIsReadAndTheFileIsKnownWithoutAnExtension(CompressionKind codec)
      throws IOException {
    OrcFiles.write(
        folder.resolve("t"),
        SIMPLE,
        300,
        1000,
        options -> options.compress(codec),
        OrcTest::simple);
    assertThat(Table.sample(folder, "path: t")).hasSize(300).endsWith("299|v299");
  }

  @Test
  void stripesAreSplitsAndEachRowHasItsNumber() throws IOException {
    OrcFiles.write(
        folder.resolve("t"),
        SIMPLE,
        5000,
        700,
        options -> options,
        (columns, row) -> {
          simple(columns, row);
          if (row % 7 == 3 || row > 4000) {
            setNull(columns[1]);
          }
        });
    Table table =
        Table.ingest(folder, "path: t", Table.splitsOf((int) Files.size(folder.resolve("t")) / 11));
    assertThat(table.tasks()).isGreaterThan(3);
    assertThat(table.rows())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 5000)
                .mapToObj(
                    row ->
                        (row + 1)
                            + ": "
                            + row
                            + "|"
                            + (row % 7 == 3 || row > 4000 ? "" : "v" + row))
                .toList());
  }

  @Test
  void valuesKeepTheirTypesAndAStructsFieldsAreColumns() throws IOException {
    write(
        "struct<k:tinyint,f:float,small:decimal(5,2),wide:decimal(38,10),b:binary,at:struct<zip:char(5),deep:struct<ok:boolean>>>",
        2,
        (columns, row) -> {
          number(columns[0], -128);
          ((DoubleColumnVector) columns[1]).vector[0] = 1.1f;
          ((DecimalColumnVector) columns[2]).set(0, HiveDecimal.create("-1.5"));
          ((DecimalColumnVector) columns[3])
              .set(0, HiveDecimal.create("-1234567890123456789012345678.5"));
          bytes(columns[4], new byte[] {0, -1});
          ColumnVector[] at = ((StructColumnVector) columns[5]).fields;
          bytes(at[0], "007".getBytes(UTF_8));
          number(((StructColumnVector) at[1]).fields[0], 1);
          if (row == 1) {
            setNull(columns[5]);
          }
        });
    Table table = Table.ingest(folder, "path: t");
    assertThat(table.columns())
        .containsExactly("k", "f", "small", "wide", "b", "at.zip", "at.deep.ok");
    String plain = "-128|1.1|-1.50|-1234567890123456789012345678.5000000000|00ff|";
    assertThat(table.values()).containsExactly(plain + "007|true", plain + "|");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOldDateIsTheSameInEitherCalendar(boolean proleptic) throws IOException {
    OrcFiles.write(
        folder.resolve("t"),
        "struct<k:date>",
        1,
        1000,
        options -> options.setProlepticGregorian(proleptic),
        (columns, row) -> {
          ((DateColumnVector) columns[0]).changeCalendar(true, false);
          number(columns[0], LocalDate.of(1000, 2, 28).toEpochDay());
        });
    assertThat(Table.sample(folder, "path: t")).containsExactly("1000-02-28");
  }

  @Test
  void stringThatIsNotUtf8CostsOnlyItsRow() throws IOException {
    write(
        SIMPLE,
        3,
        (columns, row) -> {
          simple(columns, row);
          bytes(columns[1], row == 1 ? new byte[] {-1} : new byte[0]);
        });
    Table table = Table.ingest(folder, "path: t");
    assertThat(table.rows()).containsExactly("1: 0|", "3: 2|");
    assertThat(table.rejected()).containsExactly("2: wrong_type|1,");
  }

  @Test
  void columnsThatOldHiveOnlyNumberedCanBeNamedAndNoOthers() throws IOException {
    write("struct<_col0:bigint,_col1:string>", 1, OrcTest::simple);
    assertThat(Table.ingest(folder, "path: t, columns: [k, name]").columns())
        .containsExactly("k", "name");
    write(SIMPLE, 1, OrcTest::simple);
    assertThatThrownBy(() -> Table.sample(folder, "path: t, columns: [k, name]"))
        .hasMessageContaining("can only give a name to each of _col0");
  }

  @Test
  void encryptedColumnIsRefusedAndNotReadAsItsMask() throws IOException {
    InMemoryKeystore keys =
        new InMemoryKeystore().addKey("pii", EncryptionAlgorithm.AES_CTR_128, new byte[16]);
    OrcFiles.write(
        folder.resolve("t"),
        SIMPLE,
        1,
        1000,
        options -> options.setKeyProvider(keys).encrypt("pii:v"),
        OrcTest::simple);
    assertThatThrownBy(() -> Table.sample(folder, "path: t"))
        .hasMessageContaining("Its column 'v' is encrypted");
  }

  @Test
  void fileOfATransactionalTableIsRefusedWhereverItLies() throws IOException {
    write(
        "struct<operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,currentTransaction:bigint,row:struct<k:int>>",
        1,
        (columns, row) -> {});
    assertThatThrownBy(() -> Table.sample(folder, "path: t"))
        .hasMessageContaining("transactional Hive table");
  }

  @Test
  void fileThatIsCutAnywhereIsRefused() throws IOException {
    write(SIMPLE, 20, OrcTest::simple);
    byte[] whole = Files.readAllBytes(folder.resolve("t"));
    for (int length = 0; length < whole.length; length += 5) {
      Files.write(folder.resolve("t.orc"), Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> Table.sample(folder, "path: t.orc"))
          .as("%d bytes", length)
          .hasMessageMatching("(?s)t.orc is (cut short or damaged|empty).*");
    }
  }

  @Test
  void zeroKeepsItsSign() throws IOException {
    write(
        "struct<k:double>",
        2,
        (columns, row) -> ((DoubleColumnVector) columns[0]).vector[0] = row == 0 ? 0.0 : -0.0);
    assertThat(Table.sample(folder, "path: t")).containsExactly("0.0", "-0.0");
  }
}
