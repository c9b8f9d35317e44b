package probe

import dev.parray.function.PLongUnaryOperator

private fun Long.collatzSteps(limit: Long): Long {
    var value = kotlin.math.abs(this)
    var steps = 0L
    while (value > 1) {
        if (steps > limit) return -value
        value = if (value % 2 == 0L) value / 2 else 3 * value + 1
        steps++
    }
    return steps
}

private data class Line(val slope: Long, val offset: Long)

fun main(arguments: Array<String>) {
    var limit = 40L
    limit += arguments.size
    val table = longArrayOf(3, 5, 8, 13)
    val line = Line(3, limit)
    Probe.check { x -> if (x in 8..limit || x < -limit) table[x.toInt() and 3] else x.coerceIn(-5, 5) }
    Probe.check { x -> x.collatzSteps(limit) }
    Probe.check { x -> 1 + table.sumOf { it * x } + line.copy(slope = x).slope }
    Probe.check { x ->
        require(x > -1_000) { "too small: $x" }
        when (x.toInt() % 4) {
            0 -> line.offset
            1, -1 -> x
            else -> -x
        }
    }
    Probe.check(object : PLongUnaryOperator {
        override fun applyAsLong(x: Long) = x xor (x ushr 3)
    })
}
