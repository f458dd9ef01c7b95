package tagjoin.runtime.task;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import tagjoin.common.json.Json;

/** The items of one map task, as JSON. */
public final class ItemSplit extends InputSplit implements Writable {
  private int number;
  private long bytes;
  private List<String> items = List.of();
  private List<String> hosts = List.of();

  /** For Hadoop, which then calls {@link #readFields}. */
  public ItemSplit() {}

  public ItemSplit(int number, List<? extends InputItem> items, List<String> hosts) {
    this.number = number;
    this.bytes = items.stream().mapToLong(InputItem::bytes).sum();
    this.items = items.stream().map(Json::write).toList();
    this.hosts = hosts;
  }

  /** The split's place in the input. Hadoop numbers its tasks by size instead. */
  int number() {
    return number;
  }

  List<String> items() {
    return items;
  }

  @Override
  public long getLength() {
    return bytes;
  }

  @Override
  public String[] getLocations() {
    return hosts.toArray(String[]::new);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(number);
    out.writeLong(bytes);
    out.writeInt(items.size());
    for (String item : items) {
      Text.writeString(out, item);
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    number = in.readInt();
    bytes = in.readLong();
    items = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      items.add(Text.readString(in));
    }
  }
}
