/**
 * The mapper and reducer of the {@code repartition} and {@code bucketed} strategies, and the
 * sampling of hot keys. Start with {@code Router}.
 */
package tagjoin.join.shuffle;
