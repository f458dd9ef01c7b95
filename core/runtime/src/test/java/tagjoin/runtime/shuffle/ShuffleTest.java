package tagjoin.runtime.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.IFile;
import org.junit.jupiter.api.Test;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.runtime.Resources;
import tagjoin.runtime.Splits;
import tagjoin.runtime.local.InMemoryMapOutput;
import tagjoin.runtime.task.InputItem;

class ShuffleTest {
  private record Piece(Path file, long bytes) implements InputItem {}

  @Test
  void rawComparatorsAgreeWithTheKeysAndPutTagsLast() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      int[] slots = random.ints(2, 0, 2).map(i -> i * 200).toArray();
      int[] tags = random.ints(2, 0, 2).toArray();
      List<String> keys = random.ints(2, 0, 4).mapToObj(List.of("a", "aa", "é", "b")::get).toList();
      TaggedKey a = new TaggedKey().set(slots[0], Row.of(keys.subList(0, 1)), tags[0]);
      TaggedKey b = new TaggedKey().set(slots[1], Row.of(keys.subList(1, 2)), tags[1]);
      boolean sameGroup = slots[0] == slots[1] && keys.get(0).equals(keys.get(1));
      int groups = compare(new TaggedKey.Grouping(), a, b);

      assertThat(groups == 0).isEqualTo(sameGroup);
      assertThat(compare(new TaggedKey.SortOrder(), a, b))
          .isEqualTo(Integer.signum(a.compareTo(b)))
          .isEqualTo(sameGroup ? tags[0] - tags[1] : groups);
    }
  }

  private static int compare(WritableComparator comparator, TaggedKey a, TaggedKey b)
      throws IOException {
    DataOutputBuffer both = new DataOutputBuffer();
    a.write(both);
    int middle = both.getLength();
    b.write(both);
    return Integer.signum(
        comparator.compare(
            both.getData(), 0, middle, both.getData(), middle, both.getLength() - middle));
  }

  @Test
  void bucketsSendEveryRowOnceUnderItsTagWhateverItsSize() throws IOException {
    List<String> sent = new ArrayList<>();
    List<String> wanted = new ArrayList<>();
    BucketWriter buckets =
        new BucketWriter(
            (key, block) ->
                Block.rowsTo(
                        row ->
                            sent.add(
                                new TaggedKey.ByPartition().getPartition(key, block, 7)
                                    + "/"
                                    + key.tag()
                                    + row.values()))
                    .accept(block),
            7,
            4000);
    Random random = new Random(2);
    for (int i = 0; i < 2000; i++) {
      int bucket = random.nextInt(7);
      List<String> row = List.of(i + "x".repeat(i % 50 == 0 ? 3000 : 5));
      buckets.useTag(i / 1000);
      buckets.add(bucket, Row.of(row));
      wanted.add(bucket + "/" + i / 1000 + row);
    }
    buckets.flush();

    assertThat(new TreeSet<>(sent)).hasSameSizeAs(sent).isEqualTo(new TreeSet<>(wanted));
  }

  @Test
  void tenThousandSmallFilesMakeAFewTasks() {
    List<Piece> files = Collections.nCopies(10_000, new Piece(new Path("file:/a"), 100));

    assertThat(Splits.inOrder(files, 0, new Resources(4, 1 << 30, null, null)))
        .hasSize(4)
        .allMatch(split -> split.size() == 2500);
    assertThat(Splits.inOrder(files, 0, new Resources(0, 1 << 30, null, null))).hasSize(1);
  }

  @Test
  void tasksAreCutToFitTheirSortBuffer() {
    List<Piece> files = Collections.nCopies(100, new Piece(new Path("file:/a"), 10 << 20));
    Resources small = new Resources(2, 300 << 20, null, null);

    assertThat(Splits.inOrder(files, 1, small)).hasSize(10);
    assertThat(Splits.mixed(files, 1, small)).hasSize(10).allMatch(split -> split.size() == 10);
  }

  @Test
  void heldBlocksReachTheirReducerInOrderUntilThereIsNoRoom() throws IOException {
    InMemoryMapOutput held = new InMemoryMapOutput(200_000);
    Map<String, List<String>> wanted = new TreeMap<>();
    Random random = new Random(3);
    Bytes block = new Bytes();
    for (int i = 0; ; i++) {
      TaggedKey key = new TaggedKey().set(random.nextInt(3), random.nextInt(2));
      block.clear();
      Block.add(block, Row.of(List.of(i + "x".repeat(900))));
      if (!held.add(key, block)) {
        break;
      }
      if (key.partition() % 2 == 0) {
        wanted
            .computeIfAbsent(key.partition() + "/" + key.tag(), group -> new ArrayList<>())
            .add(i + "x".repeat(900));
      }
    }
    held.sort();

    Map<String, List<String>> read = new LinkedHashMap<>();
    IFile.Reader<TaggedKey, Bytes> reader = held.readerFor(0, 2, new Configuration(false));
    DataInputBuffer raw = new DataInputBuffer();
    TaggedKey key = new TaggedKey();
    while (reader.nextRawKey(raw)) {
      key.readFields(raw);
      reader.nextRawValue(raw);
      block.readFields(raw);
      Block.rowsTo(
              row ->
                  read.computeIfAbsent(
                          key.partition() + "/" + key.tag(), group -> new ArrayList<>())
                      .addAll(row.values()))
          .accept(block);
    }

    assertThat(read).hasSize(4).containsExactlyEntriesOf(wanted);
    assertThat(new InMemoryMapOutput(99).add(key.set(0, Row.of(List.of("k")), 0), new Bytes()))
        .isFalse();
  }
}
