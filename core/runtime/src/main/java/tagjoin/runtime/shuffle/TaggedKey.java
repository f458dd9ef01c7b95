package tagjoin.runtime.shuffle;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Partitioner;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Row;

/**
 * The key of every shuffle: a group, then a tag that orders the group's values. A group is a
 * partition, which picks the reducer, and optionally the bytes of a join key.
 *
 * <p>Written, it is the key's length, the partition, the key and the tag, so that comparing bytes
 * sorts by group and then by tag.
 */
public final class TaggedKey implements WritableComparable<TaggedKey> {
  private static final int TAG_BYTES = 1;

  private final Bytes key = new Bytes();
  private int partition;
  private int tag;

  /** Sets a group that has no key of its own. */
  public TaggedKey set(int partition, int tag) {
    this.partition = partition;
    this.tag = tag;
    key.clear();
    return this;
  }

  public TaggedKey set(int partition, Row key, int tag) {
    set(partition, tag);
    key.copyTo(this.key);
    return this;
  }

  public int tag() {
    return tag;
  }

  public int partition() {
    return partition;
  }

  /** Whether its group has no key of its own. */
  public boolean isBucket() {
    return key.length() == 0;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(key.length());
    out.writeInt(partition);
    out.write(key.array(), 0, key.length());
    out.writeByte(tag);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    int length = in.readInt();
    partition = in.readInt();
    key.clear();
    in.readFully(key.reserve(length), 0, length);
    key.setLength(length);
    tag = in.readByte();
  }

  @Override
  public int compareTo(TaggedKey other) {
    int order = compareGroups(other);
    return order != 0 ? order : Integer.compare(tag, other.tag);
  }

  private int compareGroups(TaggedKey other) {
    int order = Integer.compare(key.length(), other.key.length());
    order = order != 0 ? order : Integer.compare(partition, other.partition);
    return order != 0
        ? order
        : Arrays.compareUnsigned(
            key.array(), 0, key.length(), other.key.array(), 0, other.key.length());
  }

  /** Sends a group to one reducer, whatever its tags. */
  public static final class ByPartition extends Partitioner<TaggedKey, Bytes> {
    @Override
    public int getPartition(TaggedKey key, Bytes value, int reducers) {
      return key.partition % reducers;
    }
  }

  /** Sorts by group and then by tag, without reading the keys into objects. */
  public static final class SortOrder extends WritableComparator {
    public SortOrder() {
      super(TaggedKey.class);
    }

    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return Arrays.compareUnsigned(a, aStart, aStart + aLength, b, bStart, bStart + bLength);
    }
  }

  /** Gives one call of the reducer all tags of a group. */
  public static final class Grouping extends WritableComparator {
    public Grouping() {
      super(TaggedKey.class);
    }

    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return Arrays.compareUnsigned(
          a, aStart, aStart + aLength - TAG_BYTES, b, bStart, bStart + bLength - TAG_BYTES);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop's signature.
    public int compare(WritableComparable a, WritableComparable b) {
      return ((TaggedKey) a).compareGroups((TaggedKey) b);
    }
  }
}
