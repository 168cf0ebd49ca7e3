<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
    <extra-provenance>Model-translated, with the terms in translations/glossary.md. No native speaker has reviewed it.</extra-provenance>
<context>
    <name>AccessWording</name>
    <message>
        <source>%1 (ideal: %2)</source>
        <translation>%1（理想值：%2）</translation>
    </message>
    <message numerus="yes">
        <source>%n sector(s)</source>
        <translation>
            <numerusform>%n 个扇区</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n wavefront(s)</source>
        <translation>
            <numerusform>%n 个 wavefront</numerusform>
        </translation>
    </message>
    <message>
        <source>All lanes want the same address.</source>
        <translation>所有通道访问同一个地址。</translation>
    </message>
    <message>
        <source>Lane %1 takes no part.</source>
        <translation>通道 %1 未参与。</translation>
    </message>
    <message>
        <source>Lane %1: bytes %2 to %3 of %4, in sector %5.</source>
        <translation>通道 %1：%4 的第 %2 至 %3 字节，位于扇区 %5。</translation>
    </message>
    <message>
        <source>Lane %1: bytes %2 to %3 of the block&apos;s shared memory, starting in bank %4.</source>
        <translation>通道 %1：线程块共享内存的第 %2 至 %3 字节，起始于 bank %4。</translation>
    </message>
    <message>
        <source>Line %1: atomic on %2, %3</source>
        <translation>第 %1 行：对 %2 的原子操作，%3</translation>
    </message>
    <message>
        <source>Line %1: load from %2, %3</source>
        <translation>第 %1 行：从 %2 加载，%3</translation>
    </message>
    <message>
        <source>Line %1: store to %2, %3</source>
        <translation>第 %1 行：存储到 %2，%3</translation>
    </message>
    <message>
        <source>Neighbouring lanes are %1 bytes apart.</source>
        <translation>相邻通道相隔 %1 字节。</translation>
    </message>
    <message>
        <source>Neighbouring lanes are side by side.</source>
        <translation>相邻通道的地址彼此紧挨。</translation>
    </message>
    <message>
        <source>Seen by the emulator: warp %1 of block %2 in %3, the worst of %4 requests. Their mean is %5, and its ideal %6.</source>
        <translation>模拟器所见：%3 中线程块 %2 的线程束 %1，是 %4 次请求中最差的一次。平均值为 %5，理想值为 %6。</translation>
    </message>
    <message>
        <source>The lanes are side by side, but do not start at a sector&apos;s edge.</source>
        <translation>各通道彼此紧挨，但没有从扇区边界开始。</translation>
    </message>
    <message>
        <source>This request moves %1 of 32 bytes, the ideal: it is coalesced.</source>
        <translation>此请求搬运 %1（每个 32 字节），正是理想值：访存已合并。</translation>
    </message>
    <message>
        <source>This request moves %1, and the ideal is %2: it uses %3 of their %4 bytes.</source>
        <translation>此请求搬运 %1，理想值为 %2：%4 字节中只用到 %3。</translation>
    </message>
    <message>
        <source>This request takes %1, and the ideal is %2: a bank serves one word at a time.</source>
        <translation>此请求需要 %1，理想值为 %2：一个 bank 一次只能提供一个字。</translation>
    </message>
    <message>
        <source>This request takes %1, and the ideal is %2: atomics on one bank take turns, even at one word.</source>
        <translation>此请求需要 %1，理想值为 %2：同一 bank 上的原子操作要排队，即使是同一个字。</translation>
    </message>
    <message>
        <source>This request takes %1, the ideal: no bank has a conflict.</source>
        <translation>此请求需要 %1，正是理想值：没有 bank 冲突。</translation>
    </message>
</context>
<context>
    <name>CandidateModel</name>
    <message>
        <source>#</source>
        <translation>#</translation>
    </message>
    <message>
        <source>Baseline: %1</source>
        <translation>基线：%1</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>The best so far. A tie goes to the earlier candidate.</source>
        <translation>目前最佳。持平时取较早的候选。</translation>
    </message>
</context>
<context>
    <name>CauseWording</name>
    <message>
        <source>A barrier between two threads&apos; accesses</source>
        <translation>在两个线程的访问之间加屏障</translation>
    </message>
    <message>
        <source>A barrier moved out of a branch</source>
        <translation>把屏障移出分支</translation>
    </message>
    <message>
        <source>A first value for a shared element</source>
        <translation>给共享内存元素赋初值</translation>
    </message>
    <message>
        <source>A guard on an index</source>
        <translation>对下标做越界检查</translation>
    </message>
    <message>
        <source>Bank conflicts in shared memory</source>
        <translation>共享内存的 bank 冲突</translation>
    </message>
    <message>
        <source>Divergent warps</source>
        <translation>线程束分支发散</translation>
    </message>
    <message>
        <source>Kernels passing data through memory</source>
        <translation>核函数之间经由内存传递数据</translation>
    </message>
    <message>
        <source>Low occupancy</source>
        <translation>占用率低</translation>
    </message>
    <message>
        <source>None of the counters that this device gave shows a large loss.</source>
        <translation>此设备给出的计数器都没有显示明显的损失。</translation>
    </message>
    <message>
        <source>None of these stands out</source>
        <translation>以上都不突出</translation>
    </message>
    <message>
        <source>That mends a barrier that only some threads reach. The verdict then names threads that wait for others.</source>
        <translation>这能修复只有部分线程到达的屏障。那种情况下，判定会指出在等待其他线程的线程。</translation>
    </message>
    <message>
        <source>That mends a race. The verdict then names two threads that touch one place in no fixed order, and at least one of them writes.</source>
        <translation>这能修复数据竞争。那种情况下，判定会指出两个以不确定顺序访问同一位置的线程，且至少有一个在写入。</translation>
    </message>
    <message>
        <source>That mends a read of shared memory that nothing has written. The verdict then names a reader and no writer.</source>
        <translation>这能修复读取从未写入的共享内存的问题。那种情况下，判定会指出读取者，而没有写入者。</translation>
    </message>
    <message>
        <source>That mends an access outside a buffer. The verdict then speaks of an address past its bounds.</source>
        <translation>这能修复缓冲区之外的访问。那种情况下，判定会提到越界的地址。</translation>
    </message>
    <message>
        <source>That shows as Barrier stalls for an eighth of the time or more. Here they take %1 %.</source>
        <translation>其表现是 Barrier 停顿占到八分之一以上的时间。这里占 %1 %。</translation>
    </message>
    <message>
        <source>That shows as Long Scoreboard stalls for over a third of the time, with bandwidth to spare. Here they take %1 %.</source>
        <translation>其表现是 Long Scoreboard 停顿超过三分之一的时间，而带宽仍有富余。这里占 %1 %。</translation>
    </message>
    <message>
        <source>That shows as a DRAM throughput above three quarters of its peak. Here it is %1 %.</source>
        <translation>其表现是 DRAM 吞吐率超过峰值的四分之三。这里是 %1 %。</translation>
    </message>
    <message>
        <source>That shows as a compute throughput above two thirds of its peak, unless a busy L1 cache is what raises it. Here it is %1 %.</source>
        <translation>其表现是计算吞吐率超过峰值的三分之二，除非那是被繁忙的 L1 缓存抬高的。这里是 %1 %。</translation>
    </message>
    <message>
        <source>That shows as a theoretical occupancy of about 50 % or less. Here it is %1 %.</source>
        <translation>其表现是理论占用率约为 50 % 或更低。这里是 %1 %。</translation>
    </message>
    <message>
        <source>That shows as about 20 active threads an instruction or fewer, out of 32. Here there are %1.</source>
        <translation>其表现是每条指令 32 个线程中只有约 20 个或更少处于活跃。这里有 %1 个。</translation>
    </message>
    <message>
        <source>That shows as an L1 throughput near its peak while device memory is far from its own. Here L1 is at %1 %.</source>
        <translation>其表现是 L1 吞吐率接近峰值，而显存远未达到峰值。这里 L1 为 %1 %。</translation>
    </message>
    <message>
        <source>That shows as conflicts making up a third or more of the shared wavefronts. Here they are %1 %, in the worse of loads and stores.</source>
        <translation>其表现是冲突占共享内存 wavefront 的三分之一以上。这里取加载和存储中较差者，为 %1 %。</translation>
    </message>
    <message>
        <source>That shows as loads of a dozen times the inputs&apos; size or more, which on a GPU keep the L1 cache busy. Here they come to %1 times that size.</source>
        <translation>其表现是加载量达到输入大小的十二倍以上，在 GPU 上会使 L1 缓存十分繁忙。这里是 %1 倍。</translation>
    </message>
    <message>
        <source>That shows as many more sectors for each request than the 4 which 32 adjacent floats need (16 for float4). Here the worse of loads and stores takes %1.</source>
        <translation>其表现是每次请求的扇区数远多于 32 个相邻 float 所需的 4 个（float4 为 16 个）。这里取加载和存储中较差者，为 %1 个。</translation>
    </message>
    <message>
        <source>That shows as one atomic or reduction request for every few load requests. Here there are %1 for each load request.</source>
        <translation>其表现是每几次加载请求就有一次原子或归约请求。这里每次加载请求对应 %1 次。</translation>
    </message>
    <message>
        <source>That shows as several kernels, which store much more than the outputs. Here such stores come to %1 % of the inputs and outputs together.</source>
        <translation>其表现是有多个核函数，且存储量远大于输出。这里此类存储相当于输入与输出之和的 %1 %。</translation>
    </message>
    <message>
        <source>That shows as well under one wave of blocks, which leaves part of the GPU with no work. Here the waves come to %1.</source>
        <translation>其表现是线程块远不足一个波次，使 GPU 有一部分闲置。这里的波次为 %1。</translation>
    </message>
    <message>
        <source>The L1 cache&apos;s throughput</source>
        <translation>L1 缓存的吞吐率</translation>
    </message>
    <message>
        <source>The arithmetic units</source>
        <translation>运算单元</translation>
    </message>
    <message>
        <source>The bandwidth of device memory</source>
        <translation>显存带宽</translation>
    </message>
    <message>
        <source>The counters do show a loss.</source>
        <translation>计数器确实显示了损失。</translation>
    </message>
    <message>
        <source>The same values loaded many times</source>
        <translation>相同的值被反复加载</translation>
    </message>
    <message>
        <source>Too few blocks to fill the GPU</source>
        <translation>线程块太少，填不满 GPU</translation>
    </message>
    <message>
        <source>Too many global atomics</source>
        <translation>全局原子操作过多</translation>
    </message>
    <message>
        <source>Uncoalesced global accesses</source>
        <translation>全局访存未合并</translation>
    </message>
    <message>
        <source>Waiting at barriers</source>
        <translation>在屏障处等待</translation>
    </message>
    <message>
        <source>Waiting for loads</source>
        <translation>等待加载</translation>
    </message>
    <message>
        <source>does not fit</source>
        <translation>不符合</translation>
    </message>
    <message>
        <source>fits</source>
        <translation>符合</translation>
    </message>
    <message>
        <source>shows, but something else shows more</source>
        <translation>有迹象，但别的更明显</translation>
    </message>
</context>
<context>
    <name>CheckWording</name>
    <message>
        <source>%1 is as fast as %2.</source>
        <translation>%1 与 %2 一样快。</translation>
    </message>
    <message>
        <source>%1 is correct.</source>
        <translation>%1 是正确的。</translation>
    </message>
    <message>
        <source>%1 is faster than %2.</source>
        <translation>%1 比 %2 快。</translation>
    </message>
    <message>
        <source>%1 is slower than %2.</source>
        <translation>%1 比 %2 慢。</translation>
    </message>
    <message>
        <source>%1 will fall</source>
        <translation>%1将下降</translation>
    </message>
    <message>
        <source>%1 will rise</source>
        <translation>%1将上升</translation>
    </message>
    <message>
        <source>Advice that made it faster: %1 of %2.</source>
        <translation>带来加速的建议：%1 / %2。</translation>
    </message>
    <message>
        <source>Advice with no prediction: %1 of %2.</source>
        <translation>没有预测的建议：%1 / %2。</translation>
    </message>
    <message>
        <source>Corrections that mended the candidate: %1 of %2.</source>
        <translation>修好了候选的纠错：%1 / %2。</translation>
    </message>
    <message>
        <source>Counted and estimated by %1.</source>
        <translation>由 %1 统计和估算。</translation>
    </message>
    <message>
        <source>Hidden until you name the bottleneck under You be the Judge.</source>
        <translation>在“你来当评判者”中指出瓶颈后才会显示。</translation>
    </message>
    <message>
        <source>It was not accepted, so nothing tested it.</source>
        <translation>它未被接受，所以没有得到检验。</translation>
    </message>
    <message>
        <source>Its code, %1, did not pass.</source>
        <translation>它的代码 %1 未通过。</translation>
    </message>
    <message>
        <source>Measured on %1.</source>
        <translation>在 %1 上实测。</translation>
    </message>
    <message>
        <source>Neither: %1 within the noise, %2 not counted, %3 untested.</source>
        <translation>无法判定：%1 项在噪声内，%2 项未统计，%3 项未检验。</translation>
    </message>
    <message>
        <source>No one device has measured both candidates.</source>
        <translation>没有哪台设备同时测量过这两个候选。</translation>
    </message>
    <message>
        <source>No prediction has been shown right or wrong yet</source>
        <translation>还没有预测被证实或证伪</translation>
    </message>
    <message>
        <source>Not counted</source>
        <translation>未统计</translation>
    </message>
    <message>
        <source>Predictions right: %1 of %2 (%3 %)</source>
        <translation>预测正确：%1 / %2（%3 %）</translation>
    </message>
    <message>
        <source>Quoted figures that the profile does not hold: %1 of %2.</source>
        <translation>性能数据中不存在的引用数字：%1 / %2。</translation>
    </message>
    <message>
        <source>The engineer had a hand in %1, so it is not scored.</source>
        <translation>工程师参与了 %1，所以不计分。</translation>
    </message>
    <message>
        <source>The first code failed, and this is its repair.</source>
        <translation>最初的代码失败了，这是它的修复版。</translation>
    </message>
    <message>
        <source>The next evaluation will test it.</source>
        <translation>下一次评估将检验它。</translation>
    </message>
    <message>
        <source>The profile has no counter %1.</source>
        <translation>性能数据中没有计数器 %1。</translation>
    </message>
    <message>
        <source>The score rests on the emulator&apos;s counts and estimates.</source>
        <translation>此得分依据的是模拟器的统计和估算。</translation>
    </message>
    <message>
        <source>The search went on without it.</source>
        <translation>搜索没有采用它就继续了。</translation>
    </message>
    <message>
        <source>Untested</source>
        <translation>未检验</translation>
    </message>
    <message>
        <source>Within the noise</source>
        <translation>在噪声内</translation>
    </message>
    <message>
        <source>not counted</source>
        <translation>未统计</translation>
    </message>
    <message>
        <source>“%1” is in neither the profile nor the task.</source>
        <translation>性能数据和任务中都没有“%1”。</translation>
    </message>
    <message>
        <source>“%1” was quoted for %2, and the profile has %3.</source>
        <translation>引用的%2为“%1”，而性能数据中是 %3。</translation>
    </message>
    <message>
        <source>✓ Right</source>
        <translation>✓ 正确</translation>
    </message>
    <message>
        <source>✗ Wrong</source>
        <translation>✗ 错误</translation>
    </message>
</context>
<context>
    <name>Consent</name>
    <message>
        <source>A service that you have not used</source>
        <translation>你尚未使用过的服务</translation>
    </message>
    <message>
        <source>No sandbox</source>
        <translation>没有沙箱</translation>
    </message>
    <message>
        <source>Run &amp;unconfined</source>
        <translation>不隔离运行(&amp;U)</translation>
    </message>
    <message>
        <source>This code comes from a model or from someone else, and there is no sandbox to run it in. Unconfined, it can read and change your files and use the network.

Why there is none, and the cure: %1

Your consent holds until you close this study.</source>
        <translation>这段代码来自模型或他人，而这里没有可用的沙箱。不隔离运行时，它可以读取和修改你的文件，也可以使用网络。

没有沙箱的原因及解决办法：%1

你的同意在关闭此研究之前有效。</translation>
    </message>
    <message>
        <source>This study asks its models at:

%1

Whoever runs that service would get the prompts, with lessons and documents from your memory, and any key that you have set for it. Do you trust it? If not, cancel, and choose another model in Run settings.</source>
        <translation>此研究通过以下地址调用模型：

%1

该服务的运营者将收到提示词（含记忆中的经验和文档），以及你为它设置的密钥。你信任它吗？如果不信任，请取消，并在运行设置中另选模型。</translation>
    </message>
</context>
<context>
    <name>Core</name>
    <message>
        <source>%1 (%2): it checks and counts, and estimates times</source>
        <translation>%1（%2）：可检查和统计，时间为估算</translation>
    </message>
    <message>
        <source>%1 (%2, %3 SMs, %4), driver for CUDA %5</source>
        <translation>%1（%2，%3 个 SM，%4），驱动支持 CUDA %5</translation>
    </message>
    <message>
        <source>%1 of the %2 counters that the advice cited improved.</source>
        <translation>建议引用的 %2 个计数器中有 %1 个得到改善。</translation>
    </message>
    <message>
        <source>%1 samples in its lines</source>
        <translation>其代码行中有 %1 次采样</translation>
    </message>
    <message>
        <source>%1 samples in its lines and %2 in code that has no line</source>
        <translation>其代码行中有 %1 次采样，另有 %2 次在没有行号的代码中</translation>
    </message>
    <message>
        <source>%1% of the copy bandwidth</source>
        <translation>复制带宽的 %1%</translation>
    </message>
    <message>
        <source>%1% of the kernels&apos; time is in its own kernels.</source>
        <translation>核函数耗时的 %1% 用在其自有核函数中。</translation>
    </message>
    <message>
        <source>%1% of the peak bandwidth</source>
        <translation>峰值带宽的 %1%</translation>
    </message>
    <message>
        <source>%1, and %2 more at once</source>
        <translation>%1，另有 %2 项同时进行</translation>
    </message>
    <message>
        <source>%1, without the time in which the GPU is idle</source>
        <translation>%1，不含 GPU 空闲的时间</translation>
    </message>
    <message>
        <source>%1. %2: %3, or `warpsmith setup python`.</source>
        <translation>%1。%2：%3，或 `warpsmith setup python`。</translation>
    </message>
    <message>
        <source>%1. Native tasks need none.</source>
        <translation>%1。原生任务不需要它。</translation>
    </message>
    <message>
        <source>%1. Until then a model&apos;s code runs only with --unconfined, or your consent in the window.</source>
        <translation>%1。在此之前，模型的代码只有加上 --unconfined 或在窗口中得到你的同意才会运行。</translation>
    </message>
    <message>
        <source>%1; a kernel with a duration, which is estimated, has its grid, block and occupancy from %2</source>
        <translation>%1；带有（估算）耗时的核函数，其网格、线程块和占用率取自 %2</translation>
    </message>
    <message>
        <source>%1; rough if the host code acts on what it reads back</source>
        <translation>%1；若主机代码依赖读回的数据，则仅为粗略值</translation>
    </message>
    <message>
        <source>32-byte sectors that global loads touched. A coalesced load of 4 bytes a thread touches 4; a scattered one, up to 32.</source>
        <translation>全局加载触及的 32 字节扇区数。每线程 4 字节的合并加载触及 4 个，分散加载最多 32 个。</translation>
    </message>
    <message>
        <source>32-byte sectors that global stores touched. A coalesced store of 4 bytes a thread touches 4; a scattered one, up to 32.</source>
        <translation>全局存储触及的 32 字节扇区数。每线程 4 字节的合并存储触及 4 个，分散存储最多 32 个。</translation>
    </message>
    <message>
        <source>A Judge reads the counters, and a Coder makes the one change it names</source>
        <translation>评判者解读计数器，编码者完成它指出的那一项修改</translation>
    </message>
    <message>
        <source>A Planner splits a whole program into subtasks, and a Verifier checks each</source>
        <translation>规划者把整个程序拆成子任务，验证者逐一检查</translation>
    </message>
    <message>
        <source>A Planner writes subtasks, and the Verifier checks the first in the profile.</source>
        <translation>规划者写出子任务，验证者依据性能剖析检查第一个。</translation>
    </message>
    <message>
        <source>A Reflector reads each failure, and an Optimizer the ranked ancestors</source>
        <translation>反思者分析每次失败，优化者参考按速度排序的祖先</translation>
    </message>
    <message>
        <source>A child of candidate %1</source>
        <translation>候选 %1 的子代</translation>
    </message>
    <message>
        <source>A child of candidates %1 and %2</source>
        <translation>候选 %1 和 %2 的子代</translation>
    </message>
    <message>
        <source>A first draft</source>
        <translation>第一份初稿</translation>
    </message>
    <message>
        <source>A founder with a design of its own</source>
        <translation>采用独立设计的初代</translation>
    </message>
    <message>
        <source>A fresh start</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>A linear layer, a learnt scale for each feature, GELU, and the input added back.</source>
        <translation>一个线性层、每个特征一个可学习的缩放、GELU，再加回输入。</translation>
    </message>
    <message>
        <source>A plain kernel.</source>
        <translation>普通的核函数。</translation>
    </message>
    <message>
        <source>A prefix sum in registers</source>
        <translation>在寄存器中求前缀和</translation>
    </message>
    <message>
        <source>A small classifier: layer norm, a gated feed-forward block with a residual, and softmax.</source>
        <translation>一个小型分类器：层归一化、带残差的门控前馈块，以及 softmax。</translation>
    </message>
    <message>
        <source>A two-layer perceptron: y = relu(x w1^T + b1) w2^T + b2. Each row of a weight matrix belongs to one output feature. The hidden buffer is free for any use.</source>
        <translation>两层感知机：y = relu(x w1^T + b1) w2^T + b2。权重矩阵的每一行对应一个输出特征。hidden 缓冲区可随意使用。</translation>
    </message>
    <message>
        <source>Achieved occupancy</source>
        <translation>实际占用率</translation>
    </message>
    <message>
        <source>Active cycles</source>
        <translation>活跃周期</translation>
    </message>
    <message>
        <source>Active threads an instruction</source>
        <translation>每条指令的活跃线程</translation>
    </message>
    <message>
        <source>Add a bias to each row, then ReLU: y[r][c] = max(x[r][c] + bias[c], 0).</source>
        <translation>给每一行加上偏置，再做 ReLU：y[r][c] = max(x[r][c] + bias[c], 0)。</translation>
    </message>
    <message>
        <source>Arithmetic in every precision, tensor cores included, over all threads. A fused multiply-add counts as two.</source>
        <translation>所有线程在各种精度下的运算，含 Tensor Core。一次融合乘加算两次。</translation>
    </message>
    <message>
        <source>As DRAM throughput, but for the busiest unit on the way to device memory.</source>
        <translation>类似 DRAM 吞吐率，但取通往显存的路径上最繁忙的单元。</translation>
    </message>
    <message>
        <source>Asking the %1 (%2)</source>
        <translation>正在询问%1（%2）</translation>
    </message>
    <message>
        <source>Barrier</source>
        <translation>Barrier</translation>
    </message>
    <message>
        <source>Block limit: SM</source>
        <translation>线程块上限：SM</translation>
    </message>
    <message>
        <source>Block limit: registers</source>
        <translation>线程块上限：寄存器</translation>
    </message>
    <message>
        <source>Block limit: shared memory</source>
        <translation>线程块上限：共享内存</translation>
    </message>
    <message>
        <source>Block limit: warps</source>
        <translation>线程块上限：线程束</translation>
    </message>
    <message>
        <source>Block size</source>
        <translation>线程块大小</translation>
    </message>
    <message>
        <source>Blocks in the launch.</source>
        <translation>本次启动的线程块数。</translation>
    </message>
    <message>
        <source>Blocks that fit on an SM, counting registers alone.</source>
        <translation>只考虑寄存器时，一个 SM 能容纳的线程块数。</translation>
    </message>
    <message>
        <source>Blocks that fit on an SM, counting shared memory alone.</source>
        <translation>只考虑共享内存时，一个 SM 能容纳的线程块数。</translation>
    </message>
    <message>
        <source>Blocks that fit on an SM, counting their warps alone.</source>
        <translation>只考虑线程束时，一个 SM 能容纳的线程块数。</translation>
    </message>
    <message>
        <source>Branch Resolving</source>
        <translation>Branch Resolving</translation>
    </message>
    <message>
        <source>Bytes from L1 to L2</source>
        <translation>L1 到 L2 的字节数</translation>
    </message>
    <message>
        <source>Bytes from L2 to L1</source>
        <translation>L2 到 L1 的字节数</translation>
    </message>
    <message>
        <source>Bytes moved to and from device memory each second.</source>
        <translation>每秒读写显存的字节数。</translation>
    </message>
    <message>
        <source>Bytes read from device memory. More than the inputs hold means that data is fetched again.</source>
        <translation>从显存读取的字节数。超过输入的大小，说明数据被重复读取。</translation>
    </message>
    <message>
        <source>Bytes that a thread&apos;s code loads back from its spills, as ptxas reports them.</source>
        <translation>一个线程的代码从寄存器溢出处读回的字节数，由 ptxas 报告。</translation>
    </message>
    <message>
        <source>Bytes that a thread&apos;s code stores to local memory for want of registers, as ptxas reports them.</source>
        <translation>一个线程的代码因寄存器不足而写入局部内存的字节数，由 ptxas 报告。</translation>
    </message>
    <message>
        <source>Bytes that the SMs fetched from L2, because L1 did not hold them.</source>
        <translation>因 L1 未命中，各 SM 从 L2 取回的字节数。</translation>
    </message>
    <message>
        <source>Bytes that the SMs sent to L2, which every store and atomic goes through.</source>
        <translation>各 SM 发往 L2 的字节数。所有存储和原子操作都经过 L2。</translation>
    </message>
    <message>
        <source>Bytes to and from device memory, from a sample of blocks and a model of the caches.</source>
        <translation>读写显存的字节数，由抽样的线程块和缓存模型得出。</translation>
    </message>
    <message>
        <source>Bytes written to device memory. What is still in L2 when the kernel ends is not counted.</source>
        <translation>写入显存的字节数。核函数结束时仍留在 L2 中的不计。</translation>
    </message>
    <message>
        <source>CUDA %1 in %2</source>
        <translation>CUDA %1，位于 %2</translation>
    </message>
    <message>
        <source>CUDA_VISIBLE_DEVICES leaves no GPU %1; unset it, or choose another</source>
        <translation>CUDA_VISIBLE_DEVICES 屏蔽了 GPU %1；请取消该变量，或另选一个</translation>
    </message>
    <message>
        <source>Candidates are compiled and run in bubblewrap.</source>
        <translation>候选在 bubblewrap 中编译和运行。</translation>
    </message>
    <message>
        <source>Children of two parents from a ranked and varied population</source>
        <translation>从排过名且多样的种群中取两个父代，产生子代</translation>
    </message>
    <message>
        <source>Coder</source>
        <translation>编码者</translation>
    </message>
    <message>
        <source>Compiling candidate %1</source>
        <translation>正在编译候选 %1</translation>
    </message>
    <message>
        <source>Compiling the editor&apos;s text</source>
        <translation>正在编译编辑器中的文本</translation>
    </message>
    <message>
        <source>Compute throughput</source>
        <translation>计算吞吐率</translation>
    </message>
    <message>
        <source>Confirming candidate %1</source>
        <translation>正在复测候选 %1</translation>
    </message>
    <message>
        <source>Copying the worker there</source>
        <translation>正在把工作进程复制过去</translation>
    </message>
    <message>
        <source>Count how often each value from 0 to bins - 1 occurs. There are at most 4096 bins.</source>
        <translation>统计 0 到 bins - 1 各值出现的次数。最多 4096 个桶。</translation>
    </message>
    <message>
        <source>Cycles between two instructions of one warp. A stall&apos;s share of this is its cost in cycles.</source>
        <translation>同一线程束两条指令之间的周期数。某种停顿在其中所占的份额，就是它耗费的周期。</translation>
    </message>
    <message>
        <source>Cycles in which an SM held at least one warp, averaged over the SMs.</source>
        <translation>SM 上至少驻留一个线程束的周期数，取各 SM 的平均值。</translation>
    </message>
    <message>
        <source>DRAM bandwidth</source>
        <translation>DRAM 带宽</translation>
    </message>
    <message>
        <source>DRAM bytes at the timed size, estimated</source>
        <translation>计时规模下的 DRAM 字节数（估算）</translation>
    </message>
    <message>
        <source>DRAM bytes read</source>
        <translation>DRAM 读取字节数</translation>
    </message>
    <message>
        <source>DRAM bytes written</source>
        <translation>DRAM 写入字节数</translation>
    </message>
    <message>
        <source>DRAM path throughput</source>
        <translation>DRAM 通路吞吐率</translation>
    </message>
    <message>
        <source>DRAM throughput</source>
        <translation>DRAM 吞吐率</translation>
    </message>
    <message>
        <source>Dispatch Stall</source>
        <translation>Dispatch Stall</translation>
    </message>
    <message>
        <source>Divide each row by its largest magnitude, and multiply each column by a weight.</source>
        <translation>每一行除以该行的最大绝对值，每一列再乘以一个权重。</translation>
    </message>
    <message>
        <source>Drain</source>
        <translation>Drain</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Dynamic shared memory</source>
        <translation>动态共享内存</translation>
    </message>
    <message>
        <source>Each method where it is strongest, with a tuner for the constants</source>
        <translation>各取所长地使用每种方法，并由调参器调整常量</translation>
    </message>
    <message>
        <source>Evaluating candidate %1</source>
        <translation>正在评估候选 %1</translation>
    </message>
    <message>
        <source>Every Python task needs it</source>
        <translation>所有 Python 任务都需要它</translation>
    </message>
    <message>
        <source>Extra passes that shared loads took because threads of a warp needed different words of one bank.</source>
        <translation>因同一线程束的线程需要同一 bank 中的不同字，共享内存加载多花的趟数。</translation>
    </message>
    <message>
        <source>Extra passes that shared stores took because threads of a warp needed different words of one bank.</source>
        <translation>因同一线程束的线程需要同一 bank 中的不同字，共享内存存储多花的趟数。</translation>
    </message>
    <message>
        <source>FMA pipe</source>
        <translation>FMA 流水线</translation>
    </message>
    <message>
        <source>FP32 additions</source>
        <translation>FP32 加法</translation>
    </message>
    <message>
        <source>FP32 multiplications</source>
        <translation>FP32 乘法</translation>
    </message>
    <message>
        <source>FP32 multiply-adds</source>
        <translation>FP32 乘加</translation>
    </message>
    <message>
        <source>Finished after round %1.</source>
        <translation>第 %1 轮后结束。</translation>
    </message>
    <message>
        <source>Finished: direct has one round. More --samples give more tries, and another --strategy goes further.</source>
        <translation>已结束：direct 只有一轮。增大 --samples 可多试几次，换一种 --strategy 可继续深入。</translation>
    </message>
    <message>
        <source>Floating-point operations</source>
        <translation>浮点运算次数</translation>
    </message>
    <message>
        <source>Floating-point operations in every precision, scaled up from a sample of blocks.</source>
        <translation>各种精度的浮点运算次数，由抽样的线程块推算。</translation>
    </message>
    <message>
        <source>Gate each element by its own sigmoid, then scale and shift it.</source>
        <translation>用每个元素自身的 sigmoid 对其门控，再缩放和平移。</translation>
    </message>
    <message>
        <source>Generator</source>
        <translation>生成者</translation>
    </message>
    <message>
        <source>Global atomic requests</source>
        <translation>全局原子请求</translation>
    </message>
    <message>
        <source>Global atomics whose result is not used, one for each warp that executes the instruction.</source>
        <translation>结果未被使用的全局原子操作，每个执行该指令的线程束计一次。</translation>
    </message>
    <message>
        <source>Global atomics whose result is used, one for each warp that executes the instruction.</source>
        <translation>结果被使用的全局原子操作，每个执行该指令的线程束计一次。</translation>
    </message>
    <message>
        <source>Global load requests</source>
        <translation>全局加载请求</translation>
    </message>
    <message>
        <source>Global load sectors</source>
        <translation>全局加载扇区</translation>
    </message>
    <message>
        <source>Global loads issued, one for each warp that executes the instruction.</source>
        <translation>发出的全局加载，每个执行该指令的线程束计一次。</translation>
    </message>
    <message>
        <source>Global reduction requests</source>
        <translation>全局归约请求</translation>
    </message>
    <message>
        <source>Global store requests</source>
        <translation>全局存储请求</translation>
    </message>
    <message>
        <source>Global store sectors</source>
        <translation>全局存储扇区</translation>
    </message>
    <message>
        <source>Global stores issued, one for each warp that executes the instruction.</source>
        <translation>发出的全局存储，每个执行该指令的线程束计一次。</translation>
    </message>
    <message>
        <source>Grading candidate %1</source>
        <translation>正在为候选 %1 评分</translation>
    </message>
    <message>
        <source>Grid size</source>
        <translation>网格大小</translation>
    </message>
    <message>
        <source>How busy the pipe for single-precision arithmetic and integer multiplies was.</source>
        <translation>单精度运算和整数乘法流水线的繁忙程度。</translation>
    </message>
    <message>
        <source>How busy the tensor cores were.</source>
        <translation>Tensor Core 的繁忙程度。</translation>
    </message>
    <message>
        <source>How close the L1 cache and shared memory came to their peak while active.</source>
        <translation>L1 缓存和共享内存在活跃期间接近峰值的程度。</translation>
    </message>
    <message>
        <source>How close the L2 cache came to its peak while active.</source>
        <translation>L2 缓存在活跃期间接近峰值的程度。</translation>
    </message>
    <message>
        <source>How close the busiest arithmetic or issue unit of the SMs came to its peak.</source>
        <translation>SM 中最繁忙的运算或发射单元接近峰值的程度。</translation>
    </message>
    <message>
        <source>How close the busiest part of the memory system, caches included, came to its peak.</source>
        <translation>存储系统（含缓存）中最繁忙的部分接近峰值的程度。</translation>
    </message>
    <message>
        <source>How many times the grid fills the GPU. Below 1, some of the GPU has no work.</source>
        <translation>网格能把 GPU 填满几次。小于 1 时，GPU 有一部分闲置。</translation>
    </message>
    <message>
        <source>Inclusive prefix sum: y[i] = x[0] + ... + x[i]. The workspace is free for any use.</source>
        <translation>包含式前缀和：y[i] = x[0] + ... + x[i]。workspace 可随意使用。</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Instructions at the timed size, estimated</source>
        <translation>计时规模下的指令数（估算）</translation>
    </message>
    <message>
        <source>Instructions executed, one for each warp.</source>
        <translation>执行的指令数，每个线程束计一次。</translation>
    </message>
    <message>
        <source>It called no Triton kernel.</source>
        <translation>它没有调用任何 Triton 核函数。</translation>
    </message>
    <message>
        <source>It gets further than its parent did, and still fails.</source>
        <translation>比父代更进一步，但仍然失败。</translation>
    </message>
    <message>
        <source>It hands back the reference unchanged.</source>
        <translation>它原样返回了参考实现。</translation>
    </message>
    <message>
        <source>It has no kernel of its own, which the task allows.</source>
        <translation>它没有自有核函数，但任务允许如此。</translation>
    </message>
    <message>
        <source>It has no kernel of its own: all its work is PyTorch&apos;s.</source>
        <translation>它没有自有核函数：全部工作都由 PyTorch 完成。</translation>
    </message>
    <message>
        <source>It launches no kernel of its own.</source>
        <translation>它没有启动任何自有核函数。</translation>
    </message>
    <message>
        <source>It passed every check of its behaviour.</source>
        <translation>它通过了所有行为检查。</translation>
    </message>
    <message>
        <source>It reaches %1% of the peak bandwidth or arithmetic.</source>
        <translation>达到峰值带宽或算力的 %1%。</translation>
    </message>
    <message>
        <source>It reaches %1% of the peak bandwidth or arithmetic. %2</source>
        <translation>达到峰值带宽或算力的 %1%。%2</translation>
    </message>
    <message>
        <source>It sets out to compute in a kernel of its own.</source>
        <translation>它意在用自有核函数完成计算。</translation>
    </message>
    <message>
        <source>Its worst loss: %1.</source>
        <translation>最大的损失：%1。</translation>
    </message>
    <message>
        <source>Judge</source>
        <translation>评判者</translation>
    </message>
    <message>
        <source>Kernels of its own: %1. Library calls: %2.</source>
        <translation>自有核函数：%1。库调用：%2。</translation>
    </message>
    <message>
        <source>L1 and shared memory</source>
        <translation>L1 和共享内存</translation>
    </message>
    <message>
        <source>L1 hit rate</source>
        <translation>L1 命中率</translation>
    </message>
    <message>
        <source>L1 throughput</source>
        <translation>L1 吞吐率</translation>
    </message>
    <message>
        <source>L2 bandwidth</source>
        <translation>L2 带宽</translation>
    </message>
    <message>
        <source>L2 hit rate</source>
        <translation>L2 命中率</translation>
    </message>
    <message>
        <source>L2 throughput</source>
        <translation>L2 吞吐率</translation>
    </message>
    <message>
        <source>LG Throttle</source>
        <translation>LG Throttle</translation>
    </message>
    <message>
        <source>Layer normalisation of each row: y = (x - mean) / sqrt(variance + 1e-5) * gamma + beta, where the variance divides by d.</source>
        <translation>对每一行做层归一化：y = (x - mean) / sqrt(variance + 1e-5) * gamma + beta，其中方差除以 d。</translation>
    </message>
    <message>
        <source>Local memory for each thread: its spills, and arrays that are indexed at run time.</source>
        <translation>每个线程的局部内存：寄存器溢出，以及运行时才确定下标的数组。</translation>
    </message>
    <message>
        <source>Long Scoreboard</source>
        <translation>Long Scoreboard</translation>
    </message>
    <message>
        <source>Looking for a device</source>
        <translation>正在查找设备</translation>
    </message>
    <message>
        <source>MIO Throttle</source>
        <translation>MIO Throttle</translation>
    </message>
    <message>
        <source>Math Pipe Throttle</source>
        <translation>Math Pipe Throttle</translation>
    </message>
    <message>
        <source>Membar</source>
        <translation>Membar</translation>
    </message>
    <message>
        <source>Memory throughput</source>
        <translation>内存吞吐率</translation>
    </message>
    <message>
        <source>Multiply a sparse matrix in CSR form by a vector: y = A x. Row r holds the entries from rowStart[r] up to rowStart[r + 1]. Rows vary in length and may be empty; a row&apos;s columns come in any order and may repeat.</source>
        <translation>CSR 格式的稀疏矩阵乘以向量：y = A x。第 r 行包含从 rowStart[r] 到 rowStart[r + 1] 之前的元素。各行长度不一，可以为空；行内的列号顺序任意，也可能重复。</translation>
    </message>
    <message>
        <source>Multiply two row-major bf16 matrices on tensor cores, accumulating in single precision: c = a b. Launch on the given stream.</source>
        <translation>用 Tensor Core 将两个行主序 bf16 矩阵相乘，以单精度累加：c = a b。在给定的流上启动。</translation>
    </message>
    <message>
        <source>Multiply two row-major matrices in single precision: c = a b.</source>
        <translation>两个行主序矩阵的单精度乘法：c = a b。</translation>
    </message>
    <message>
        <source>No CUDA compiler was found. `warpsmith setup cuda` installs one.</source>
        <translation>未找到 CUDA 编译器。`warpsmith setup cuda` 会安装一个。</translation>
    </message>
    <message>
        <source>No Instruction</source>
        <translation>No Instruction</translation>
    </message>
    <message>
        <source>No draft could be mended, so it starts afresh</source>
        <translation>没有初稿能修好，所以重新开始</translation>
    </message>
    <message>
        <source>Not Selected</source>
        <translation>Not Selected</translation>
    </message>
    <message>
        <source>Nothing is left to gain: candidate %1 reaches %2. Resume the study to go on.</source>
        <translation>已没有提升空间：候选 %1 达到了%2。如需继续，请恢复该研究。</translation>
    </message>
    <message>
        <source>One prompt and no feedback: the baseline</source>
        <translation>只有一条提示词，没有反馈：用作基线</translation>
    </message>
    <message>
        <source>One prompt, with no feedback</source>
        <translation>只有一条提示词，没有反馈</translation>
    </message>
    <message>
        <source>Only the first %1 of %2 compiled kernels are shown.</source>
        <translation>仅显示 %2 个已编译核函数中的前 %1 个。</translation>
    </message>
    <message>
        <source>Only the first %1 rows are shown.</source>
        <translation>仅显示前 %1 行。</translation>
    </message>
    <message>
        <source>Operations at the timed size, estimated</source>
        <translation>计时规模下的运算次数（估算）</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化者</translation>
    </message>
    <message>
        <source>PC sampling did not finish in time</source>
        <translation>PC 采样未能及时完成</translation>
    </message>
    <message>
        <source>PTX instructions, one for each warp, scaled up from a sample of blocks.</source>
        <translation>PTX 指令数，每个线程束计一次，由抽样的线程块推算。</translation>
    </message>
    <message>
        <source>Passes through shared memory that loads took, those caused by conflicts included.</source>
        <translation>加载访问共享内存的趟数，含冲突引起的。</translation>
    </message>
    <message>
        <source>Passes through shared memory that stores took, those caused by conflicts included.</source>
        <translation>存储访问共享内存的趟数，含冲突引起的。</translation>
    </message>
    <message>
        <source>Planner</source>
        <translation>规划者</translation>
    </message>
    <message>
        <source>Planning a perceptron</source>
        <translation>按计划优化感知机</translation>
    </message>
    <message>
        <source>Polishing candidate %1, try %2 of %3</source>
        <translation>微调候选 %1，第 %2 / %3 次尝试</translation>
    </message>
    <message>
        <source>PyTorch builds this CUDA from a string, so no instruction leads back to a line here. The quick CUDA form has PTX and SASS.</source>
        <translation>PyTorch 从字符串构建这段 CUDA，因此指令无法对应到这里的代码行。CUDA 快捷形式则有 PTX 和 SASS。</translation>
    </message>
    <message>
        <source>Readable.</source>
        <translation>可读取。</translation>
    </message>
    <message>
        <source>Reflector</source>
        <translation>反思者</translation>
    </message>
    <message>
        <source>Registers a thread</source>
        <translation>每线程寄存器数</translation>
    </message>
    <message>
        <source>Registers that the compiler gave each thread.</source>
        <translation>编译器分配给每个线程的寄存器数。</translation>
    </message>
    <message>
        <source>Repair %1 of %2</source>
        <translation>第 %1 / %2 次修复</translation>
    </message>
    <message>
        <source>Retrying in %1 s: %2</source>
        <translation>%1 秒后重试：%2</translation>
    </message>
    <message>
        <source>Reverse each row of a matrix: y[r][c] = x[r][d - 1 - c].</source>
        <translation>反转矩阵的每一行：y[r][c] = x[r][d - 1 - c]。</translation>
    </message>
    <message>
        <source>SASS needs nvdisasm, which this toolkit lacks. Install the package nvidia-cuda-nvdisasm with pip, and put the program on the PATH or name it in WARPSMITH_NVDISASM.</source>
        <translation>SASS 需要 nvdisasm，而此工具包中没有。请用 pip 安装 nvidia-cuda-nvdisasm，并把该程序加入 PATH，或在 WARPSMITH_NVDISASM 中指定它。</translation>
    </message>
    <message>
        <source>Scaled dot-product attention for each head, with no mask: out = softmax(q k^T / sqrt(d)) v. The scores buffer is free for any use, and d is at most 64.</source>
        <translation>对每个头做缩放点积注意力，无掩码：out = softmax(q k^T / sqrt(d)) v。scores 缓冲区可随意使用，d 不超过 64。</translation>
    </message>
    <message>
        <source>Set: %1</source>
        <translation>已设置：%1</translation>
    </message>
    <message>
        <source>Shared load bank conflicts</source>
        <translation>共享加载 bank 冲突</translation>
    </message>
    <message>
        <source>Shared load wavefronts</source>
        <translation>共享加载 wavefront</translation>
    </message>
    <message>
        <source>Shared memory that the kernel declares, for each block.</source>
        <translation>核函数为每个线程块声明的共享内存。</translation>
    </message>
    <message>
        <source>Shared memory that the launch asks for, for each block.</source>
        <translation>启动时为每个线程块申请的共享内存。</translation>
    </message>
    <message>
        <source>Shared store bank conflicts</source>
        <translation>共享存储 bank 冲突</translation>
    </message>
    <message>
        <source>Shared store wavefronts</source>
        <translation>共享存储 wavefront</translation>
    </message>
    <message>
        <source>Short Scoreboard</source>
        <translation>Short Scoreboard</translation>
    </message>
    <message>
        <source>Single-precision additions, over all threads.</source>
        <translation>所有线程的单精度加法次数。</translation>
    </message>
    <message>
        <source>Single-precision fused multiply-adds, over all threads. Each is two operations.</source>
        <translation>所有线程的单精度融合乘加次数。每次相当于两次运算。</translation>
    </message>
    <message>
        <source>Single-precision multiplications, over all threads.</source>
        <translation>所有线程的单精度乘法次数。</translation>
    </message>
    <message>
        <source>Sleeping</source>
        <translation>Sleeping</translation>
    </message>
    <message>
        <source>Slide a 7 x 7 filter over an image, with zeros beyond its edges: out[r][c] = the sum of filter[i][j] * image[r + i - 3][c + j - 3].</source>
        <translation>用 7 x 7 滤波器滑过图像，边界之外补零：out[r][c] = filter[i][j] * image[r + i - 3][c + j - 3] 之和。</translation>
    </message>
    <message>
        <source>Softmax of each row: y[r][c] = exp(x[r][c]) / (the sum of exp over row r).</source>
        <translation>对每一行做 softmax：y[r][c] = exp(x[r][c]) / (第 r 行的 exp 之和)。</translation>
    </message>
    <message>
        <source>Spill loads</source>
        <translation>溢出加载</translation>
    </message>
    <message>
        <source>Spill stores</source>
        <translation>溢出存储</translation>
    </message>
    <message>
        <source>Stack frame</source>
        <translation>栈帧</translation>
    </message>
    <message>
        <source>Static shared memory</source>
        <translation>静态共享内存</translation>
    </message>
    <message>
        <source>Stopped at the engineer&apos;s decision.</source>
        <translation>已按工程师的决定停止。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Subtask %1 of %2</source>
        <translation>子任务 %1 / %2</translation>
    </message>
    <message>
        <source>Subtask %1 of %2, attempt %3</source>
        <translation>子任务 %1 / %2，第 %3 次尝试</translation>
    </message>
    <message>
        <source>Sum a vector into one number.</source>
        <translation>把一个向量求和为一个数。</translation>
    </message>
    <message>
        <source>Tensor pipe</source>
        <translation>Tensor 流水线</translation>
    </message>
    <message>
        <source>Tex Throttle</source>
        <translation>Tex Throttle</translation>
    </message>
    <message>
        <source>The %1 is reading the results</source>
        <translation>%1正在阅读结果</translation>
    </message>
    <message>
        <source>The %1 is rewriting</source>
        <translation>%1正在改写</translation>
    </message>
    <message>
        <source>The Judge finds L1 saturated, and predicts what tiles will change.</source>
        <translation>评判者发现 L1 已饱和，并预测分块会带来哪些变化。</translation>
    </message>
    <message>
        <source>The ROCm benchmark&apos;s files need it</source>
        <translation>ROCm 基准测试的文件需要它</translation>
    </message>
    <message>
        <source>The built-in Coder has no rewrite that fits the advice.</source>
        <translation>内置编码者没有符合该建议的改写方法。</translation>
    </message>
    <message>
        <source>The built-in Coder made the very move that was advised.</source>
        <translation>内置编码者做的正是建议的改动。</translation>
    </message>
    <message>
        <source>The code changed, but the rules cannot tell whether as advised.</source>
        <translation>代码有改动，但规则无法判断是否符合建议。</translation>
    </message>
    <message>
        <source>The code is its parent&apos;s, unchanged.</source>
        <translation>代码与父代相同，没有改动。</translation>
    </message>
    <message>
        <source>The counters show no avoidable loss.</source>
        <translation>计数器未显示可避免的损失。</translation>
    </message>
    <message>
        <source>The failure is gone.</source>
        <translation>故障已消除。</translation>
    </message>
    <message>
        <source>The last plan is over</source>
        <translation>上一个计划已结束</translation>
    </message>
    <message>
        <source>The most blocks that an SM can hold, however small.</source>
        <translation>无论线程块多小，一个 SM 最多能容纳的数量。</translation>
    </message>
    <message>
        <source>The occupancy that the block size, registers and shared memory allow.</source>
        <translation>线程块大小、寄存器和共享内存所允许的占用率。</translation>
    </message>
    <message>
        <source>The profile does not show the planned change.</source>
        <translation>性能数据未显示计划中的变化。</translation>
    </message>
    <message>
        <source>The profile shows the planned change.</source>
        <translation>性能数据显示了计划中的变化。</translation>
    </message>
    <message>
        <source>The share of branches at which all active threads of a warp went the same way.</source>
        <translation>线程束内所有活跃线程走向一致的分支所占的比例。</translation>
    </message>
    <message>
        <source>The share of requested sectors that were found in L1.</source>
        <translation>请求的扇区在 L1 中命中的比例。</translation>
    </message>
    <message>
        <source>The share of requested sectors that were found in L2.</source>
        <translation>请求的扇区在 L2 中命中的比例。</translation>
    </message>
    <message>
        <source>The share of the peak bandwidth of device memory that the kernel used.</source>
        <translation>核函数用到的显存峰值带宽的比例。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for a busy arithmetic pipe.</source>
        <translation>线程束等待繁忙的运算流水线的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for a load from global or local memory.</source>
        <translation>线程束等待全局或局部内存加载的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for a memory fence.</source>
        <translation>线程束等待内存栅栏的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for a sleep or a yield to end.</source>
        <translation>线程束等待休眠或让出结束的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for an instruction to be fetched.</source>
        <translation>线程束等待取指的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for room in the queue of global and local accesses.</source>
        <translation>线程束等待全局和局部访问队列腾出空位的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for room in the queue of shared accesses, shuffles and special functions.</source>
        <translation>线程束等待共享内存访问、shuffle 和特殊函数队列腾出空位的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for room in the texture queue.</source>
        <translation>线程束等待纹理队列腾出空位的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for shared memory or a special function.</source>
        <translation>线程束等待共享内存或特殊函数的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for the dispatcher.</source>
        <translation>线程束等待分派器的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for the fixed latency of their previous instruction.</source>
        <translation>线程束等待上一条指令固定延迟的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for the rest of their block at a barrier.</source>
        <translation>线程束在屏障处等待同一线程块其余线程的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for the scheduler, which chose another ready warp.</source>
        <translation>因调度器选了另一个就绪的线程束而等待的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for the target of a branch.</source>
        <translation>线程束等待分支目标确定的时间占比。</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for their stores to finish after they exited.</source>
        <translation>线程束退出后等待其存储完成的时间占比。</translation>
    </message>
    <message>
        <source>The study has cost %1, and its budget is %2. Raise it to go on.</source>
        <translation>本研究已花费 %1，预算为 %2。提高预算即可继续。</translation>
    </message>
    <message>
        <source>The study has used %1 tokens, and its budget is %2. Raise it to go on.</source>
        <translation>本研究已用 %1 个 token，预算为 %2。提高预算即可继续。</translation>
    </message>
    <message>
        <source>The study has worked for its budget of %1 s. Raise it to go on.</source>
        <translation>本研究已用完 %1 秒的时间预算。提高预算即可继续。</translation>
    </message>
    <message>
        <source>Theoretical occupancy</source>
        <translation>理论占用率</translation>
    </message>
    <message>
        <source>There is no kernel to grade.</source>
        <translation>没有可评分的核函数。</translation>
    </message>
    <message>
        <source>There was no advice.</source>
        <translation>没有建议。</translation>
    </message>
    <message>
        <source>Threads in each block.</source>
        <translation>每个线程块的线程数。</translation>
    </message>
    <message>
        <source>Threads of a warp that take part in an instruction. Below 32 means divergence or partial warps.</source>
        <translation>线程束中参与一条指令的线程数。低于 32 说明存在分支发散或线程束不满。</translation>
    </message>
    <message>
        <source>Tiling a matrix product</source>
        <translation>矩阵乘法分块</translation>
    </message>
    <message>
        <source>Time from the start of the kernel to its end, in the traced run.</source>
        <translation>在跟踪的那次运行中，核函数从开始到结束的时间。</translation>
    </message>
    <message>
        <source>To beat %1 ranked ancestors</source>
        <translation>为了超越 %1 个排过名的祖先</translation>
    </message>
    <message>
        <source>To beat 1 ranked ancestor</source>
        <translation>为了超越 1 个祖先</translation>
    </message>
    <message>
        <source>To beat candidate %1</source>
        <translation>为了超越候选 %1</translation>
    </message>
    <message>
        <source>To mend candidate %1</source>
        <translation>为了修复候选 %1</translation>
    </message>
    <message>
        <source>Transpose a row-major matrix: y[c][r] = x[r][c].</source>
        <translation>转置行主序矩阵：y[c][r] = x[r][c]。</translation>
    </message>
    <message>
        <source>Triton kernels need it</source>
        <translation>Triton 核函数需要它</translation>
    </message>
    <message>
        <source>Triton&apos;s interpreter needs it</source>
        <translation>Triton 的解释器需要它</translation>
    </message>
    <message>
        <source>Tuner</source>
        <translation>调参器</translation>
    </message>
    <message>
        <source>Uniform branches</source>
        <translation>一致分支</translation>
    </message>
    <message>
        <source>Update a row-major matrix in single precision: c = alpha a b + beta c. The reference is cuBLAS.</source>
        <translation>以单精度更新行主序矩阵：c = alpha a b + beta c。参考实现是 cuBLAS。</translation>
    </message>
    <message>
        <source>Verifier</source>
        <translation>验证者</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>Wait</translation>
    </message>
    <message>
        <source>Waiting for the model&apos;s reply.</source>
        <translation>正在等待模型回复。</translation>
    </message>
    <message>
        <source>Warp cycles an instruction</source>
        <translation>每条指令的线程束周期</translation>
    </message>
    <message>
        <source>Warp shuffles replace a scan in shared memory, and the output is written once.</source>
        <translation>用线程束洗牌代替共享内存中的扫描，输出只写一次。</translation>
    </message>
    <message>
        <source>Warps resident on an active SM, as a share of the most that it can hold.</source>
        <translation>活跃 SM 上驻留的线程束，占其最大容量的比例。</translation>
    </message>
    <message>
        <source>Waves</source>
        <translation>波次</translation>
    </message>
    <message>
        <source>a closer lesson says the same</source>
        <translation>有更贴近的经验表达了相同内容</translation>
    </message>
    <message>
        <source>a language model</source>
        <translation>语言模型</translation>
    </message>
    <message>
        <source>a truth in double precision: %1</source>
        <translation>双精度真值：%1</translation>
    </message>
    <message>
        <source>another example is pinned</source>
        <translation>已固定另一个示例</translation>
    </message>
    <message>
        <source>another example&apos;s code is closer</source>
        <translation>另一个示例的代码更相近</translation>
    </message>
    <message>
        <source>another profiler holds the GPU (%1); end it, or pause DCGM with `dcgmi profile --pause`</source>
        <translation>另一个性能分析器占用了 GPU（%1）；请结束它，或用 `dcgmi profile --pause` 暂停 DCGM</translation>
    </message>
    <message>
        <source>arithmetic pipes</source>
        <translation>运算流水线</translation>
    </message>
    <message>
        <source>atomics</source>
        <translation>原子操作</translation>
    </message>
    <message>
        <source>bubblewrap is not installed; install it, as with `sudo apt install bubblewrap`</source>
        <translation>未安装 bubblewrap；请安装，例如使用 `sudo apt install bubblewrap`</translation>
    </message>
    <message>
        <source>builtin, manual and local servers need none. For a hosted model, set OPENAI_API_KEY or ANTHROPIC_API_KEY.</source>
        <translation>builtin、manual 和本地服务器不需要密钥。使用托管模型时，请设置 OPENAI_API_KEY 或 ANTHROPIC_API_KEY。</translation>
    </message>
    <message>
        <source>checked again in a fresh process</source>
        <translation>在全新的进程中再次检查</translation>
    </message>
    <message>
        <source>checked and timed again in a fresh process</source>
        <translation>在全新的进程中再次检查并计时</translation>
    </message>
    <message>
        <source>cold L2</source>
        <translation>冷 L2</translation>
    </message>
    <message>
        <source>counted by the emulator from the PTX&apos;s instructions and accesses, at %1</source>
        <translation>由模拟器根据 PTX 的指令和访存统计，规模 %1</translation>
    </message>
    <message>
        <source>current evidence</source>
        <translation>当前证据</translation>
    </message>
    <message>
        <source>current evidence, kept though it exceeds the budget</source>
        <translation>当前证据，虽超出预算仍予保留</translation>
    </message>
    <message>
        <source>enlarged inputs; %1</source>
        <translation>放大的输入；%1</translation>
    </message>
    <message>
        <source>estimated, not measured, from a sample of blocks and a model of the GPU (chief limit: %1), with a %2</source>
        <translation>估算而非实测，依据抽样的线程块和 GPU 模型（主要限制：%1），%2</translation>
    </message>
    <message>
        <source>estimated, not measured, from a sample of blocks and a model of the GPU, with a %1</source>
        <translation>估算而非实测，依据抽样的线程块和 GPU 模型，%1</translation>
    </message>
    <message>
        <source>every element against %1, from the first call on, at %2</source>
        <translation>从首次调用起，每个元素都与%1比对，规模 %2</translation>
    </message>
    <message>
        <source>five lessons promise more</source>
        <translation>有五条经验更有价值</translation>
    </message>
    <message>
        <source>from the launches alone, at %1</source>
        <translation>仅取自启动配置，规模 %1</translation>
    </message>
    <message>
        <source>inputs and guard bands unchanged by each call</source>
        <translation>每次调用后输入和保护区均未改变</translation>
    </message>
    <message>
        <source>inputs of mixed signs; %1</source>
        <translation>正负混合的输入；%1</translation>
    </message>
    <message>
        <source>inputs scaled by region, with outliers, at %1</source>
        <translation>按区域缩放并含离群值的输入，规模 %1</translation>
    </message>
    <message>
        <source>issue rate</source>
        <translation>发射速率</translation>
    </message>
    <message>
        <source>it describes %1</source>
        <translation>它描述了 %1</translation>
    </message>
    <message>
        <source>it is for another generation of GPU</source>
        <translation>它针对另一代 GPU</translation>
    </message>
    <message>
        <source>it was not timed</source>
        <translation>未计时</translation>
    </message>
    <message>
        <source>its own kernels do part of the work</source>
        <translation>其自有核函数承担了部分工作</translation>
    </message>
    <message>
        <source>its reach: it was confined, away from files and network</source>
        <translation>访问范围：已隔离，无法接触文件和网络</translation>
    </message>
    <message>
        <source>its reach: it was not confined, since %1</source>
        <translation>访问范围：未隔离，原因：%1</translation>
    </message>
    <message>
        <source>latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>measured by CUPTI PC sampling every %1 cycles over %2 calls, with %3, at %4</source>
        <translation>由 CUPTI PC 采样实测，每 %1 个周期一次，共 %2 次调用，%3，规模 %4</translation>
    </message>
    <message>
        <source>measured by CUPTI PC sampling every %1 cycles over 1 call, with %2, at %3</source>
        <translation>由 CUPTI PC 采样实测，每 %1 个周期一次，共 1 次调用，%2，规模 %3</translation>
    </message>
    <message>
        <source>measured by CUPTI activity over all streams, with a %1</source>
        <translation>由 CUPTI Activity 对所有流实测，%1</translation>
    </message>
    <message>
        <source>measured by the CUPTI Range Profiler in %1 passes, with a %2, at %3</source>
        <translation>由 CUPTI Range Profiler 分 %1 趟实测，%2，规模 %3</translation>
    </message>
    <message>
        <source>needs %1 tokens, and %2 of the budget were left</source>
        <translation>需要 %1 个 token，而预算只剩 %2</translation>
    </message>
    <message>
        <source>negated inputs; %1</source>
        <translation>取反的输入；%1</translation>
    </message>
    <message>
        <source>new values in the same buffers and at new addresses, at %1</source>
        <translation>在相同缓冲区和新地址上换用新数值，规模 %1</translation>
    </message>
    <message>
        <source>ninja and Python.h</source>
        <translation>ninja 和 Python.h</translation>
    </message>
    <message>
        <source>no NVIDIA driver was found; run on a machine that has a GPU and its driver</source>
        <translation>未找到 NVIDIA 驱动；请在装有 GPU 及其驱动的机器上运行</translation>
    </message>
    <message>
        <source>no work between calls, and each time against the worker&apos;s own clock, at %1</source>
        <translation>调用之间没有额外工作，且每个时间都与工作进程的时钟核对，规模 %1</translation>
    </message>
    <message>
        <source>no work between calls, and each time against the worker&apos;s own clock, with the GPU at %1 MHz, at %2</source>
        <translation>调用之间没有额外工作，且每个时间都与工作进程的时钟核对，GPU 频率 %1 MHz，规模 %2</translation>
    </message>
    <message>
        <source>none of its kernels was compiled from its own lines with line information</source>
        <translation>它的核函数都不是由其自身代码带行号信息编译而来</translation>
    </message>
    <message>
        <source>other values of %1: they come from a file</source>
        <translation>%1 的其他取值：它们来自文件</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>shrunken inputs; %1</source>
        <translation>缩小的输入；%1</translation>
    </message>
    <message>
        <source>that needs a GPU</source>
        <translation>需要 GPU</translation>
    </message>
    <message>
        <source>the candidate has this change already</source>
        <translation>候选已包含此改动</translation>
    </message>
    <message>
        <source>the closest code in the library (%1)</source>
        <translation>记忆库中最相近的代码（%1）</translation>
    </message>
    <message>
        <source>the double-precision truth</source>
        <translation>双精度真值</translation>
    </message>
    <message>
        <source>the driver refuses counters to this user (ERR_NVGPUCTRPERM); put `options nvidia NVreg_RestrictProfilingToAdminUsers=0` in /etc/modprobe.d/nvidia-profiling.conf and reboot, or run as root (in a container, with --cap-add SYS_ADMIN)</source>
        <translation>驱动拒绝此用户读取计数器（ERR_NVGPUCTRPERM）；请把 `options nvidia NVreg_RestrictProfilingToAdminUsers=0` 写入 /etc/modprobe.d/nvidia-profiling.conf 并重启，或以 root 运行（在容器中加 --cap-add SYS_ADMIN）</translation>
    </message>
    <message>
        <source>the output of each of %1 calls while timing, at %2</source>
        <translation>计时期间 %1 次调用各自的输出，规模 %2</translation>
    </message>
    <message>
        <source>the output of each of %1 calls while timing, each on new values, at %2</source>
        <translation>计时期间 %1 次调用各自的输出，每次都用新数值，规模 %2</translation>
    </message>
    <message>
        <source>the outputs of timed calls: %1</source>
        <translation>计时调用的输出：%1</translation>
    </message>
    <message>
        <source>the rate at which blocks start</source>
        <translation>线程块的启动速率</translation>
    </message>
    <message>
        <source>the reference</source>
        <translation>参考实现</translation>
    </message>
    <message>
        <source>the reference or its own run in double precision</source>
        <translation>参考实现或其双精度运行结果</translation>
    </message>
    <message>
        <source>the same bits from four calls on the same inputs</source>
        <translation>相同输入的四次调用结果逐位一致</translation>
    </message>
    <message>
        <source>the share of the time in libraries: that needs timing on a GPU</source>
        <translation>库的耗时占比：需要在 GPU 上计时</translation>
    </message>
    <message>
        <source>the task has none</source>
        <translation>任务没有提供</translation>
    </message>
    <message>
        <source>the task&apos;s full sizes</source>
        <translation>任务的完整规模</translation>
    </message>
    <message>
        <source>the task: zeros, a constant and a copy of an input fail</source>
        <translation>任务本身：全零、常数和输入的副本都无法通过</translation>
    </message>
    <message>
        <source>the time against the floor that memory bandwidth sets</source>
        <translation>耗时与内存带宽决定的下限比对</translation>
    </message>
    <message>
        <source>the timed size %1: that needs a GPU</source>
        <translation>计时规模 %1：需要 GPU</translation>
    </message>
    <message>
        <source>the worker ended while it was idle</source>
        <translation>工作进程在空闲时结束了</translation>
    </message>
    <message>
        <source>three articles apply better</source>
        <translation>有三篇文章更适用</translation>
    </message>
    <message>
        <source>three passages match better</source>
        <translation>有三个段落更匹配</translation>
    </message>
    <message>
        <source>too little expected saving for its length</source>
        <translation>相对其长度，预期收益太小</translation>
    </message>
    <message>
        <source>too little like this step (relevance %1)</source>
        <translation>与此步骤不够相似（相关度 %1）</translation>
    </message>
    <message>
        <source>warm L2</source>
        <translation>热 L2</translation>
    </message>
    <message>
        <source>whether its own kernels do the work: none was traced</source>
        <translation>是否由其自有核函数完成工作：未跟踪到任何核函数</translation>
    </message>
</context>
<context>
    <name>Findings</name>
    <message>
        <source>Compute is the busier, at %1 % of its peak.</source>
        <translation>计算更繁忙，达到峰值的 %1 %。</translation>
    </message>
    <message>
        <source>Limited by %1; blocks on an SM: %2.</source>
        <translation>受%1限制；每个 SM 的线程块数：%2。</translation>
    </message>
    <message>
        <source>Memory is the busier, at %1 % of its peak.</source>
        <translation>内存更繁忙，达到峰值的 %1 %。</translation>
    </message>
    <message>
        <source>Neither compute nor memory is near its peak: look at the stalls.</source>
        <translation>计算和内存都远未达到峰值：请查看停顿。</translation>
    </message>
    <message>
        <source>No resource holds occupancy below 100 %.</source>
        <translation>没有哪种资源使占用率低于 100 %。</translation>
    </message>
    <message>
        <source>Sectors a request: %1 for loads, %2 for stores.</source>
        <translation>每次请求的扇区数：加载 %1，存储 %2。</translation>
    </message>
    <message>
        <source>Sectors a request: %1 for loads.</source>
        <translation>每次请求的扇区数：加载 %1。</translation>
    </message>
    <message>
        <source>Sectors a request: %1 for stores.</source>
        <translation>每次请求的扇区数：存储 %1。</translation>
    </message>
    <message>
        <source>The grid fills only %1 % of the GPU.</source>
        <translation>网格只填满 GPU 的 %1 %。</translation>
    </message>
    <message>
        <source>Warps wait most on %1: %2 % of their time.</source>
        <translation>线程束在 %1 上等待最多：占其时间的 %2 %。</translation>
    </message>
    <message>
        <source>block size</source>
        <translation>线程块大小</translation>
    </message>
    <message>
        <source>registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>the SM&apos;s block slots</source>
        <translation>SM 的线程块槽位</translation>
    </message>
</context>
<context>
    <name>Grip</name>
    <message>
        <source>Close this panel</source>
        <translation>关闭此面板</translation>
    </message>
    <message>
        <source>Drag to move this panel, or right-click for more.</source>
        <translation>拖动可移动此面板，右键单击查看更多。</translation>
    </message>
</context>
<context>
    <name>HeatWording</name>
    <message>
        <source>%1: %2 of the line&apos;s samples.</source>
        <translation>%1：占此行采样的 %2。</translation>
    </message>
    <message>
        <source>Bank conflicts</source>
        <translation>bank 冲突</translation>
    </message>
    <message>
        <source>Divergence</source>
        <translation>分支发散</translation>
    </message>
    <message>
        <source>Global memory: %1 requests, of %2 sectors each.</source>
        <translation>全局内存：%1 次请求，每次 %2 个扇区。</translation>
    </message>
    <message>
        <source>Hot lines are marked once the candidate has been profiled.</source>
        <translation>候选完成性能分析后会标出热点行。</translation>
    </message>
    <message>
        <source>How often the GPU found a warp at each line. A warp waits where it uses a value, which may be after the line that loads it.</source>
        <translation>GPU 在每一行采样到线程束的次数。线程束在使用某个值的地方等待，那可能在加载该值的那一行之后。</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Instructions: %1, with %2 of 32 lanes active.</source>
        <translation>指令：%1 条，32 个通道中有 %2 个活跃。</translation>
    </message>
    <message>
        <source>Issuing an instruction</source>
        <translation>正在发射指令</translation>
    </message>
    <message>
        <source>It was measured without stall samples. The window takes them, as --lines does.</source>
        <translation>测量时未做停顿采样。在窗口中评估或使用 --lines 时会采样。</translation>
    </message>
    <message>
        <source>Line %1 has %2 of the bank conflicts (%3).</source>
        <translation>第 %1 行占 bank 冲突的 %2（%3）。</translation>
    </message>
    <message>
        <source>Line %1 has %2 of the idle lanes (%3).</source>
        <translation>第 %1 行占空闲通道的 %2（%3）。</translation>
    </message>
    <message>
        <source>Line %1 has %2 of the instructions (%3).</source>
        <translation>第 %1 行占指令的 %2（%3）。</translation>
    </message>
    <message>
        <source>Line %1 has %2 of the sectors (%3).</source>
        <translation>第 %1 行占扇区的 %2（%3）。</translation>
    </message>
    <message>
        <source>Line %1 has %2 of the stall samples (%3).</source>
        <translation>第 %1 行占停顿采样的 %2（%3）。</translation>
    </message>
    <message>
        <source>No line has a bank conflict.</source>
        <translation>没有哪一行存在 bank 冲突。</translation>
    </message>
    <message>
        <source>No line has any.</source>
        <translation>各行均为零。</translation>
    </message>
    <message>
        <source>No line leaves a lane idle.</source>
        <translation>没有哪一行让通道空闲。</translation>
    </message>
    <message>
        <source>Nothing was counted by line for this candidate.</source>
        <translation>此候选没有按行统计的数据。</translation>
    </message>
    <message>
        <source>Only a correct candidate is profiled.</source>
        <translation>只对正确的候选做性能分析。</translation>
    </message>
    <message>
        <source>Sectors</source>
        <translation>扇区</translation>
    </message>
    <message>
        <source>Shared memory: %1 wavefronts, of which %2 are conflicts.</source>
        <translation>共享内存：%1 个 wavefront，其中 %2 个是冲突。</translation>
    </message>
    <message>
        <source>Stall samples</source>
        <translation>停顿采样</translation>
    </message>
    <message>
        <source>The 32-byte pieces of global memory that each line loads or stores.</source>
        <translation>每一行加载或存储的全局内存 32 字节片段数。</translation>
    </message>
    <message>
        <source>The GPU gave no stall samples: %1</source>
        <translation>GPU 没有给出停顿采样：%1</translation>
    </message>
    <message>
        <source>The PTX instructions that warps run for each line.</source>
        <translation>线程束为每一行执行的 PTX 指令数。</translation>
    </message>
    <message>
        <source>The extra turns that each line takes in shared memory, because lanes want different words of one bank.</source>
        <translation>因各通道需要同一 bank 中的不同字，每一行在共享内存中多花的趟数。</translation>
    </message>
    <message>
        <source>The lanes that sit idle while their warp runs each line.</source>
        <translation>线程束执行每一行时空闲的通道数。</translation>
    </message>
</context>
<context>
    <name>KernelView</name>
    <message>
        <source>%1 %</source>
        <translation>%1 %</translation>
    </message>
    <message>
        <source>%1 pts</source>
        <translation>%1 点</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>&gt;99.9 %</source>
        <translation>&gt;99.9 %</translation>
    </message>
    <message>
        <source>Higher is usually better.</source>
        <translation>通常越高越好。</translation>
    </message>
    <message>
        <source>In %1: %2</source>
        <translation>在 %1 中：%2</translation>
    </message>
    <message>
        <source>Lower is usually better.</source>
        <translation>通常越低越好。</translation>
    </message>
    <message>
        <source>The device did not count this, so it is unknown, and not zero.</source>
        <translation>设备没有统计此项，所以它是未知，而不是零。</translation>
    </message>
    <message>
        <source>from 0</source>
        <translation>原为 0</translation>
    </message>
    <message>
        <source>not counted</source>
        <translation>未统计</translation>
    </message>
    <message>
        <source>same</source>
        <translation>相同</translation>
    </message>
</context>
<context>
    <name>Language</name>
    <message>
        <source>English</source>
        <extracomment>The name of your language, in that language. Say so if a model made the translation.</extracomment>
        <translation>简体中文（由模型翻译）</translation>
    </message>
</context>
<context>
    <name>PanelList</name>
    <message>
        <source>Accesses</source>
        <translation>访问</translation>
    </message>
    <message>
        <source>Agents</source>
        <translation>智能体</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>候选</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Judge</source>
        <translation>评判者</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>批注</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>占用率</translation>
    </message>
    <message>
        <source>PTX and SASS</source>
        <translation>PTX 和 SASS</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进展</translation>
    </message>
    <message>
        <source>Prompt memory</source>
        <translation>提示词记忆</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>工作进程</translation>
    </message>
    <message>
        <source>You be the Judge</source>
        <translation>你来当评判者</translation>
    </message>
</context>
<context>
    <name>StepModel</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Decision</source>
        <translation>决定</translation>
    </message>
    <message>
        <source>Note by %1: %2</source>
        <translation>%1 的批注：%2</translation>
    </message>
    <message>
        <source>Reason: %1</source>
        <translation>理由：%1</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
</context>
<context>
    <name>Wording</name>
    <message>
        <source>#%1</source>
        <translation>#%1</translation>
    </message>
    <message>
        <source>%1 % of the copy bandwidth</source>
        <translation>复制带宽的 %1 %</translation>
    </message>
    <message>
        <source>%1 % of the peak bandwidth</source>
        <translation>峰值带宽的 %1 %</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message>
        <source>%1 estimated</source>
        <translation>%1（估算）</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 should fall</source>
        <translation>%1应下降</translation>
    </message>
    <message>
        <source>%1 should rise</source>
        <translation>%1应上升</translation>
    </message>
    <message>
        <source>%1 tokens in, %2 out</source>
        <translation>输入 %1 token，输出 %2</translation>
    </message>
    <message>
        <source>%1; target %2</source>
        <translation>%1；目标 %2</translation>
    </message>
    <message>
        <source>A budget is spent.</source>
        <translation>有一项预算已用完。</translation>
    </message>
    <message>
        <source>Accepted</source>
        <translation>已接受</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>All rounds are done.</source>
        <translation>所有轮次均已完成。</translation>
    </message>
    <message>
        <source>By %1</source>
        <translation>作者：%1</translation>
    </message>
    <message>
        <source>CUDA</source>
        <translation>CUDA</translation>
    </message>
    <message>
        <source>CUDA graph</source>
        <translation>CUDA Graph</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Coder</source>
        <translation>编码者</translation>
    </message>
    <message>
        <source>Compile error</source>
        <translation>编译错误</translation>
    </message>
    <message>
        <source>Compiled</source>
        <translation>已编译</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>正确</translation>
    </message>
    <message>
        <source>Correction</source>
        <translation>纠错</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>初稿</translation>
    </message>
    <message>
        <source>Edited</source>
        <translation>已编辑</translation>
    </message>
    <message>
        <source>Fusion</source>
        <translation>融合</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>空隙</translation>
    </message>
    <message>
        <source>Generator</source>
        <translation>生成者</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>主机时间</translation>
    </message>
    <message>
        <source>Judge</source>
        <translation>评判者</translation>
    </message>
    <message>
        <source>Kernel tuning</source>
        <translation>核函数调优</translation>
    </message>
    <message>
        <source>Kernels run on %1, whose times are estimated.</source>
        <translation>核函数在 %1 上运行，时间为估算值。</translation>
    </message>
    <message>
        <source>Kernels run on %1, whose times are estimated.
Not a GPU, because %2.</source>
        <translation>核函数在 %1 上运行，时间为估算值。
未使用 GPU，原因：%2。</translation>
    </message>
    <message>
        <source>Kernels run on %1.</source>
        <translation>核函数在 %1 上运行。</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>启动次数</translation>
    </message>
    <message>
        <source>Library call</source>
        <translation>库调用</translation>
    </message>
    <message>
        <source>Library time</source>
        <translation>库耗时</translation>
    </message>
    <message>
        <source>Memory layout</source>
        <translation>内存布局</translation>
    </message>
    <message>
        <source>Next subtask</source>
        <translation>下一个子任务</translation>
    </message>
    <message>
        <source>No device, so kernels cannot run here: %1
You can still edit, compile and read studies.</source>
        <translation>没有设备，无法在此运行核函数：%1
仍可编辑、编译和阅读研究。</translation>
    </message>
    <message>
        <source>Not evaluated</source>
        <translation>未评估</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化者</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Plan again</source>
        <translation>重新规划</translation>
    </message>
    <message>
        <source>Planner</source>
        <translation>规划者</translation>
    </message>
    <message>
        <source>PyTorch</source>
        <translation>PyTorch</translation>
    </message>
    <message>
        <source>Reflection</source>
        <translation>反思</translation>
    </message>
    <message>
        <source>Reflector</source>
        <translation>反思者</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>Round %1</source>
        <translation>第 %1 轮</translation>
    </message>
    <message>
        <source>Runtime error</source>
        <translation>运行时错误</translation>
    </message>
    <message>
        <source>Sample %1</source>
        <translation>样本 %1</translation>
    </message>
    <message>
        <source>Set aside</source>
        <translation>已搁置</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>The reference</source>
        <translation>参考实现</translation>
    </message>
    <message>
        <source>The run failed.</source>
        <translation>运行失败。</translation>
    </message>
    <message>
        <source>The task is unfit.</source>
        <translation>此任务不合格。</translation>
    </message>
    <message>
        <source>There is nothing left to try.</source>
        <translation>已没有可尝试的方案。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Timed out</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>Triton</source>
        <translation>Triton</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Tuner</source>
        <translation>调参器</translation>
    </message>
    <message>
        <source>Tuning</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Unsupported</source>
        <translation>不支持</translation>
    </message>
    <message>
        <source>Verification</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>Verifier</source>
        <translation>验证者</translation>
    </message>
    <message>
        <source>Vetoed</source>
        <translation>已否决</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>待定</translation>
    </message>
    <message>
        <source>Waiting for a pasted reply.</source>
        <translation>正在等待粘贴回复。</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>结果错误</translation>
    </message>
    <message>
        <source>a pasted reply</source>
        <translation>粘贴的回复</translation>
    </message>
    <message>
        <source>about %1 tokens in, %2 out</source>
        <translation>输入约 %1 token，输出约 %2</translation>
    </message>
    <message>
        <source>by %1</source>
        <translation>作者：%1</translation>
    </message>
    <message>
        <source>cost %1</source>
        <translation>费用 %1</translation>
    </message>
    <message>
        <source>from %1</source>
        <translation>源自 %1</translation>
    </message>
    <message>
        <source>the built-in model</source>
        <translation>内置模型</translation>
    </message>
    <message>
        <source>the engineer</source>
        <translation>工程师</translation>
    </message>
    <message>
        <source>the reference</source>
        <translation>参考实现</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::AccessChart</name>
    <message>
        <source>Banks. Each block is one word, and the words of one bank take turns.</source>
        <translation>bank。每个方块是一个字，同一 bank 中的字要排队。</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>One warp&apos;s lanes, and the memory that they want</source>
        <translation>一个线程束的各通道及其访问的内存</translation>
    </message>
    <message>
        <source>Sectors. Filled bytes are wanted, and hatched ones are moved for nothing.</source>
        <translation>扇区。实心的字节是需要的，斜线的是白白搬运的。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::AccessPanel</name>
    <message>
        <source>A GPU does not tell which addresses a warp uses. The emulator does, at the task&apos;s small size.</source>
        <translation>GPU 不会给出线程束使用的地址。模拟器可以在任务的小规模下给出。</translation>
    </message>
    <message>
        <source>Addresses come from the emulator, which runs CUDA. This candidate is Python.</source>
        <translation>地址来自运行 CUDA 的模拟器，而此候选是 Python。</translation>
    </message>
    <message>
        <source>Choose here, or put the cursor on a line of the source</source>
        <translation>在此选择，或把光标放到源代码的某一行</translation>
    </message>
    <message>
        <source>Each load and store is shown here as one warp makes it, with its 32 lanes on sectors or banks, once the emulator has run the candidate.</source>
        <translation>模拟器运行候选之后，这里会显示一个线程束执行的每次加载和存储，以及其 32 个通道落在哪些扇区或 bank 上。</translation>
    </message>
    <message>
        <source>Get accesses from the emulator</source>
        <translation>从模拟器获取访问</translation>
    </message>
    <message>
        <source>Load or store</source>
        <translation>加载或存储</translation>
    </message>
    <message>
        <source>On the emulator its verdict is %1. %2</source>
        <translation>在模拟器上的判定为：%1。%2</translation>
    </message>
    <message>
        <source>Only a correct candidate is profiled.</source>
        <translation>只对正确的候选做性能分析。</translation>
    </message>
    <message>
        <source>Run this candidate on the emulator to see its addresses. The study is not changed.</source>
        <translation>在模拟器上运行此候选以查看其地址。不会改动研究。</translation>
    </message>
    <message>
        <source>Running it on the emulator…</source>
        <translation>正在模拟器上运行…</translation>
    </message>
    <message>
        <source>Stale: it is from before your edit.</source>
        <translation>已过时：这是你修改之前的数据。</translation>
    </message>
    <message>
        <source>The emulator saw no load or store in its lines.</source>
        <translation>模拟器在其代码行中没有发现加载或存储。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::AgentsPanel</name>
    <message>
        <source>A model&apos;s reply streams in here as it is written. The built-in model works by rules, so there is no reply behind its steps.</source>
        <translation>模型的回复会在此实时显示。内置模型按规则工作，所以它的步骤没有对应的回复。</translation>
    </message>
    <message>
        <source>Calls under way</source>
        <translation>进行中的调用</translation>
    </message>
    <message>
        <source>Copy prompt</source>
        <translation>复制提示词</translation>
    </message>
    <message>
        <source>Copy the prompt into a new chat, and paste the whole reply here.</source>
        <translation>把提示词复制到新的对话中，再把完整的回复粘贴到这里。</translation>
    </message>
    <message>
        <source>Copy the whole prompt</source>
        <translation>复制完整的提示词</translation>
    </message>
    <message>
        <source>Earlier call</source>
        <translation>上一次调用</translation>
    </message>
    <message>
        <source>Go on with the pasted reply</source>
        <translation>用粘贴的回复继续</translation>
    </message>
    <message>
        <source>Later call</source>
        <translation>下一次调用</translation>
    </message>
    <message>
        <source>No call to a model</source>
        <translation>没有模型调用</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>Round %1 · %2, %3 · %4</source>
        <translation>第 %1 轮 · %2，%3 · %4</translation>
    </message>
    <message>
        <source>Send reply</source>
        <translation>发送回复</translation>
    </message>
    <message>
        <source>Show the call after, whether or not it made a step</source>
        <translation>显示后一次调用，无论它是否产生了步骤</translation>
    </message>
    <message>
        <source>Show the call before, whether or not it made a step</source>
        <translation>显示前一次调用，无论它是否产生了步骤</translation>
    </message>
    <message>
        <source>Show the prompt instead of the reply</source>
        <translation>显示提示词而非回复</translation>
    </message>
    <message>
        <source>The last reply could not be used: %1</source>
        <translation>上一条回复无法使用：%1</translation>
    </message>
    <message>
        <source>The prompt or the reply</source>
        <translation>提示词或回复</translation>
    </message>
    <message>
        <source>The reply to send</source>
        <translation>要发送的回复</translation>
    </message>
    <message>
        <source>This reply could not be used: %1</source>
        <translation>此回复无法使用：%1</translation>
    </message>
    <message>
        <source>unfinished</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>waits for your reply</source>
        <translation>等待你的回复</translation>
    </message>
    <message>
        <source>writing…</source>
        <translation>正在书写…</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ArgumentsModel</name>
    <message>
        <source>A scalar&apos;s value. For an input: nothing for random values, one value, or a range such as 0..n.</source>
        <translation>标量的值。对于输入：留空表示随机值，也可填一个值或 0..n 这样的范围。</translation>
    </message>
    <message>
        <source>Argument</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Extents from the outermost, such as: rows, cols + 1. A new name becomes a size.</source>
        <translation>从最外层起的各维长度，如：rows, cols + 1。新的名称会成为一项规模。</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>The type of one element.</source>
        <translation>单个元素的类型。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>in: only read. out: every element is written. inout: it starts with values, and is checked. scratch: never checked.</source>
        <translation>in：只读。out：每个元素都会写入。inout：带初值，且会被检查。scratch：从不检查。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::AssemblyPanel</name>
    <message>
        <source>Both</source>
        <translation>两者</translation>
    </message>
    <message>
        <source>Compile the text in the editor and show its instructions</source>
        <translation>编译编辑器中的文本并显示其指令</translation>
    </message>
    <message>
        <source>Compiled by %1.</source>
        <translation>由 %1 编译。</translation>
    </message>
    <message>
        <source>Compiling…</source>
        <translation>正在编译…</translation>
    </message>
    <message>
        <source>Compiling… These instructions are of an earlier text.</source>
        <translation>正在编译… 这些指令属于先前的文本。</translation>
    </message>
    <message>
        <source>Kind of instructions</source>
        <translation>指令类型</translation>
    </message>
    <message>
        <source>List again</source>
        <translation>重新列出</translation>
    </message>
    <message>
        <source>Run it and show</source>
        <translation>运行并显示</translation>
    </message>
    <message>
        <source>SASS is what the GPU runs. PTX is the compiler&apos;s step before it, and what the emulator runs.</source>
        <translation>SASS 是 GPU 实际运行的指令。PTX 是编译器在它之前的一步，也是模拟器运行的指令。</translation>
    </message>
    <message>
        <source>Show PTX and SASS</source>
        <translation>显示 PTX 和 SASS</translation>
    </message>
    <message>
        <source>The instructions that the compiler makes of the source are shown here, each in the colour of its line. That needs no GPU, and runs nothing.</source>
        <translation>这里显示编译器由源代码生成的指令，颜色与所属的行一致。这不需要 GPU，也不会运行任何代码。</translation>
    </message>
    <message>
        <source>The source has no device code.</source>
        <translation>源代码中没有设备端代码。</translation>
    </message>
    <message>
        <source>Triton compiles a kernel when it is called, so this Python has to run once.</source>
        <translation>Triton 在调用时才编译核函数，所以这段 Python 必须运行一次。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::CandidatesPanel</name>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>候选</translation>
    </message>
    <message>
        <source>Follow newest</source>
        <translation>跟随最新</translation>
    </message>
    <message>
        <source>Pin this candidate, so that every panel compares with it</source>
        <translation>固定此候选，让每个面板都与它比较</translation>
    </message>
    <message>
        <source>Select each new candidate as it arrives</source>
        <translation>每有新候选即选中它</translation>
    </message>
    <message>
        <source>Select the fastest correct candidate</source>
        <translation>选中最快的正确候选</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::CodeEditor</name>
    <message>
        <source>error: %1</source>
        <translation>错误：%1</translation>
    </message>
    <message>
        <source>warning: %1</source>
        <translation>警告：%1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ComparePanel</name>
    <message>
        <source>%1 %</source>
        <translation>%1 %</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1 pts</source>
        <translation>%1 点</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Compare them the other way round</source>
        <translation>对调比较方向</translation>
    </message>
    <message>
        <source>Counters are of each candidate&apos;s slowest kernel. ✓ is usually better, and ✗ worse.</source>
        <translation>计数器取自各候选最慢的核函数。✓ 通常表示更好，✗ 表示更差。</translation>
    </message>
    <message>
        <source>Estimated: %1</source>
        <translation>估算：%1</translation>
    </message>
    <message>
        <source>From</source>
        <translation>从</translation>
    </message>
    <message>
        <source>From %1 to %2</source>
        <translation>从 %1 到 %2</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Neither candidate has numbers on this device.</source>
        <translation>两个候选在此设备上都没有数据。</translation>
    </message>
    <message>
        <source>Numbers</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Select any other candidate to compare its source, its time and its counters with this one&apos;s.</source>
        <translation>选择另一个候选，即可与它比较源代码、时间和计数器。</translation>
    </message>
    <message>
        <source>Swap</source>
        <translation>对调</translation>
    </message>
    <message>
        <source>The baseline is %1</source>
        <translation>基线为 %1</translation>
    </message>
    <message>
        <source>The candidate to compare with. It becomes the baseline of every panel.</source>
        <translation>用作对照的候选。它将成为所有面板的基线。</translation>
    </message>
    <message>
        <source>The candidate to compare. It becomes the selected one.</source>
        <translation>要比较的候选。它将被选中。</translation>
    </message>
    <message>
        <source>The numbers of the two candidates</source>
        <translation>两个候选的数据</translation>
    </message>
    <message>
        <source>To</source>
        <translation>到</translation>
    </message>
    <message>
        <source>What to compare</source>
        <translation>比较的内容</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::CountersPanel</name>
    <message>
        <source>Changes, and the ticks on the bars, are from this candidate.</source>
        <translation>变化量和条形上的刻度都以此候选为基准。</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>More counters</source>
        <translation>更多计数器</translation>
    </message>
    <message>
        <source>Speed of light</source>
        <translation>峰值利用率</translation>
    </message>
    <message>
        <source>Warp stalls</source>
        <translation>线程束停顿</translation>
    </message>
    <message>
        <source>against %1</source>
        <translation>对比 %1</translation>
    </message>
    <message>
        <source>not in %1</source>
        <translation>%1 中没有</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::DevicesPage</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>&amp;Python, for PyTorch and Triton tasks</source>
        <translation>&amp;Python，用于 PyTorch 和 Triton 任务</translation>
    </message>
    <message>
        <source>&amp;Test them</source>
        <translation>测试(&amp;T)</translation>
    </message>
    <message>
        <source>A GPU if there is one; otherwise the emulator</source>
        <translation>有 GPU 则用 GPU，否则用模拟器</translation>
    </message>
    <message>
        <source>An emulated GPU checks and counts on the CPU, and estimates times.</source>
        <translation>模拟的 GPU 在 CPU 上检查和统计，时间为估算。</translation>
    </message>
    <message>
        <source>Architecture</source>
        <translation>架构</translation>
    </message>
    <message>
        <source>Asking Python, which takes some seconds…</source>
        <translation>正在询问 Python，需要几秒钟…</translation>
    </message>
    <message>
        <source>C&amp;heck it</source>
        <translation>检查(&amp;H)</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Find one that has PyTorch</source>
        <translation>自动查找带 PyTorch 的解释器</translation>
    </message>
    <message>
        <source>Looking for devices…</source>
        <translation>正在查找设备…</translation>
    </message>
    <message>
        <source>Name an interpreter or a virtual environment, and check what it has.</source>
        <translation>指定解释器或虚拟环境，并检查其中装有什么。</translation>
    </message>
    <message>
        <source>No GPU was found. An emulated one checks and counts on the CPU, and estimates times.</source>
        <translation>未找到 GPU。模拟的 GPU 在 CPU 上检查和统计，时间为估算。</translation>
    </message>
    <message>
        <source>Not found now</source>
        <translation>目前未找到</translation>
    </message>
    <message>
        <source>Or &amp;several, here, over ssh or under Slurm</source>
        <translation>或者多个设备：本机、通过 ssh 或 Slurm(&amp;S)</translation>
    </message>
    <message>
        <source>SMs</source>
        <translation>SM 数</translation>
    </message>
    <message>
        <source>Test it below</source>
        <translation>请在下方测试</translation>
    </message>
    <message>
        <source>The de&amp;fault device, for what you open next</source>
        <translation>默认设备(&amp;F)，用于此后打开的内容</translation>
    </message>
    <message>
        <source>The default device</source>
        <translation>默认设备</translation>
    </message>
    <message>
        <source>The devices are not changed: %1</source>
        <translation>设备未更改：%1</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>What it is</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>What that Python has</source>
        <translation>该 Python 装有什么</translation>
    </message>
    <message>
        <source>What the test found</source>
        <translation>测试结果</translation>
    </message>
    <message>
        <source>auto, gpu, gpu:N, emulator, emulator:NAME, ssh://HOST or slurm. For several workers, part the devices with semicolons.</source>
        <translation>auto、gpu、gpu:N、emulator、emulator:NAME、ssh://HOST 或 slurm。如需多个工作进程，请用英文分号分隔各设备。</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::DiffView</name>
    <message>
        <source>    ⋯ %1 unchanged lines</source>
        <translation>    ⋯ %1 行未改动</translation>
    </message>
    <message>
        <source>Changes from the parent</source>
        <translation>相对父代的改动</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Docks</name>
    <message>
        <source>&amp;Close this panel</source>
        <translation>关闭此面板(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Float or dock this panel</source>
        <translation>浮动或停靠此面板(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Maximise this panel</source>
        <translation>最大化此面板(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Next panel</source>
        <translation>下一个面板(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation>面板(&amp;P)</translation>
    </message>
    <message>
        <source>Layout for &amp;tuning</source>
        <translation>调优布局(&amp;T)</translation>
    </message>
    <message>
        <source>Layout for learnin&amp;g</source>
        <translation>学习布局(&amp;G)</translation>
    </message>
    <message>
        <source>Layout for re&amp;viewing</source>
        <translation>审阅布局(&amp;V)</translation>
    </message>
    <message>
        <source>Panels</source>
        <translation>面板</translation>
    </message>
    <message>
        <source>Previ&amp;ous panel</source>
        <translation>上一个面板(&amp;O)</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Drafts</name>
    <message>
        <source>What you type will not survive a crash: %1</source>
        <translation>你输入的内容在崩溃后将无法恢复：%1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::EditorPanel</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Add this text to the study, then check, time and profile it</source>
        <translation>把此文本加入研究，然后检查、计时并做性能分析</translation>
    </message>
    <message>
        <source>Compile</source>
        <translation>编译</translation>
    </message>
    <message>
        <source>Compile this text and show the compiler&apos;s messages</source>
        <translation>编译此文本并显示编译器消息</translation>
    </message>
    <message>
        <source>Compiling…</source>
        <translation>正在编译…</translation>
    </message>
    <message>
        <source>Discard edits</source>
        <translation>放弃修改</translation>
    </message>
    <message>
        <source>Evaluate</source>
        <translation>评估</translation>
    </message>
    <message>
        <source>Find and replace</source>
        <translation>查找和替换</translation>
    </message>
    <message>
        <source>Find in the source</source>
        <translation>在源代码中查找</translation>
    </message>
    <message>
        <source>Find next</source>
        <translation>查找下一个</translation>
    </message>
    <message>
        <source>Find previous</source>
        <translation>查找上一个</translation>
    </message>
    <message>
        <source>Find the next one</source>
        <translation>查找下一处</translation>
    </message>
    <message>
        <source>Find the one before</source>
        <translation>查找上一处</translation>
    </message>
    <message>
        <source>Find…</source>
        <translation>查找…</translation>
    </message>
    <message>
        <source>Go back to the candidate&apos;s own text; Undo brings your edits back</source>
        <translation>恢复候选原本的文本；撤销可找回你的修改</translation>
    </message>
    <message>
        <source>It compiles, with warnings.</source>
        <translation>编译通过，但有警告。</translation>
    </message>
    <message>
        <source>It compiles.</source>
        <translation>编译通过。</translation>
    </message>
    <message>
        <source>Replace…</source>
        <translation>替换…</translation>
    </message>
    <message>
        <source>Show edits that you have not evaluated</source>
        <translation>显示尚未评估的修改</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>Source of %1</source>
        <translation>%1 的源代码</translation>
    </message>
    <message>
        <source>The text changed while it compiled. Compile it again.</source>
        <translation>编译期间文本已改变。请重新编译。</translation>
    </message>
    <message>
        <source>Your edit of %1</source>
        <translation>你对 %1 的修改</translation>
    </message>
    <message>
        <source>Your edit of %1, not evaluated</source>
        <translation>你对 %1 的修改，未评估</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::EntryList</name>
    <message>
        <source>A pinned entry is offered to every prompt, and is never evicted</source>
        <translation>固定的条目会提供给每条提示词，且不会被淘汰</translation>
    </message>
    <message>
        <source>Bring this bundled entry back</source>
        <translation>恢复此自带条目</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete an entry</source>
        <translation>删除条目</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Erase “%1” from the memory of every study? This cannot be undone.</source>
        <translation>要从所有研究的记忆中抹去“%1”吗？此操作无法撤销。</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Gone</source>
        <translation>已不存在</translation>
    </message>
    <message>
        <source>Hardware</source>
        <translation>硬件</translation>
    </message>
    <message>
        <source>Keep this entry out of every later prompt</source>
        <translation>此后的提示词都不再使用此条目</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>经验</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>现状</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>The entry&apos;s text</source>
        <translation>条目内容</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::FindBar</name>
    <message>
        <source>Case</source>
        <translation>区分大小写</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Find the next one</source>
        <translation>查找下一处</translation>
    </message>
    <message>
        <source>Find the one before</source>
        <translation>查找上一处</translation>
    </message>
    <message>
        <source>Go back to the source</source>
        <translation>返回源代码</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一个</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>One Undo takes it all back</source>
        <translation>撤销一次即可全部还原</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上一个</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Replace all</source>
        <translation>全部替换</translation>
    </message>
    <message>
        <source>Replace this one, and find the next</source>
        <translation>替换此处并查找下一处</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>替换为</translation>
    </message>
    <message>
        <source>Replaced: %1</source>
        <translation>已替换：%1</translation>
    </message>
    <message>
        <source>Whole words</source>
        <translation>全词匹配</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::FindingsList</name>
    <message>
        <source>Compiler</source>
        <translation>编译器</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Models&apos; keys</source>
        <translation>模型密钥</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>组件</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>是否具备</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>沙箱</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::GoalView</name>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>Goal</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Met</source>
        <translation>已达成</translation>
    </message>
    <message>
        <source>Not measured</source>
        <translation>未测量</translation>
    </message>
    <message>
        <source>Not met</source>
        <translation>未达成</translation>
    </message>
    <message>
        <source>The output is correct</source>
        <translation>输出正确</translation>
    </message>
    <message>
        <source>Wanted</source>
        <translation>要求</translation>
    </message>
    <message>
        <source>Yours</source>
        <translation>你的结果</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>not counted</source>
        <translation>未统计</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::HeatBar</name>
    <message>
        <source>Counted by the emulator.</source>
        <translation>由模拟器统计。</translation>
    </message>
    <message>
        <source>Go to the hottest line, and from there to the next hottest</source>
        <translation>跳到最热的一行，再按则跳到次热的一行</translation>
    </message>
    <message>
        <source>Heat</source>
        <translation>热度</translation>
    </message>
    <message>
        <source>Hottest line</source>
        <translation>最热行</translation>
    </message>
    <message>
        <source>Measured on the GPU.</source>
        <translation>在 GPU 上实测。</translation>
    </message>
    <message>
        <source>Method: %1.</source>
        <translation>方法：%1。</translation>
    </message>
    <message>
        <source>Stale: it is from before your edit.</source>
        <translation>已过时：这是你修改之前的数据。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::HintDialog</name>
    <message>
        <source>&amp;Send</source>
        <translation>发送(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Withdraw</source>
        <translation>撤回(&amp;W)</translation>
    </message>
    <message>
        <source>A hint for the agents</source>
        <translation>给智能体的提示</translation>
    </message>
    <message>
        <source>A hint goes into every prompt from the next one on, under any strategy, until you withdraw it.</source>
        <translation>无论何种策略，提示都会从下一条起写入每条提示词，直到你撤回。</translation>
    </message>
    <message>
        <source>Hints that stand</source>
        <translation>生效中的提示</translation>
    </message>
    <message>
        <source>In Triton it knows the names of constants, and the words tile, warps and stages.</source>
        <translation>对于 Triton，它认得常量名以及 tile、warps 和 stages 这几个词。</translation>
    </message>
    <message>
        <source>It finds none here, so this hint changes nothing for it.</source>
        <translation>它在这里没有找到关键词，所以此提示对它不起作用。</translation>
    </message>
    <message>
        <source>Later: %1.</source>
        <translation>推后：%1。</translation>
    </message>
    <message>
        <source>Sooner, where a rewrite fits: %1.</source>
        <translation>在适用时优先：%1。</translation>
    </message>
    <message>
        <source>Stage a tile in shared memory. Do not unroll.</source>
        <translation>例如：Stage a tile in shared memory. Do not unroll.</translation>
    </message>
    <message>
        <source>The built-in model cannot understand a hint. It looks for key words, which only change the order in which it tries its rewrites.</source>
        <translation>内置模型无法理解提示。它只查找英文关键词，据此调整尝试各种改写的顺序。</translation>
    </message>
    <message>
        <source>The hint</source>
        <translation>提示内容</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::HistoryPanel</name>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Failed: its candidate did not pass.
Regressed: it is slower than its parent, beyond the noise.
Suspect: it was rejected, or a warning casts doubt on its time.</source>
        <translation>失败：其候选未通过。
退步：比父代慢，且超出噪声范围。
可疑：被拒绝，或有警告使其时间存疑。</translation>
    </message>
    <message>
        <source>Go to the step after</source>
        <translation>转到后一个步骤</translation>
    </message>
    <message>
        <source>Go to the step before</source>
        <translation>转到前一个步骤</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一个</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>No step is of this kind.</source>
        <translation>没有此类步骤。</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上一个</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Regressed</source>
        <translation>退步</translation>
    </message>
    <message>
        <source>Round %1: %2</source>
        <translation>第 %1 轮：%2</translation>
    </message>
    <message>
        <source>Rounds that made no candidate: %1</source>
        <translation>未产生候选的轮次：%1</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Suspect</source>
        <translation>可疑</translation>
    </message>
    <message>
        <source>The agents&apos; plans, advice and code are listed here.</source>
        <translation>智能体的计划、建议和代码会列在这里。</translation>
    </message>
    <message>
        <source>Vetoed</source>
        <translation>已否决</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>待定</translation>
    </message>
    <message>
        <source>Which steps to list</source>
        <translation>列出哪些步骤</translation>
    </message>
    <message>
        <source>With notes</source>
        <translation>有批注</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::JudgePanel</name>
    <message>
        <source>Advice and plans predict which counters will move. Each prediction is listed here beside what was then measured.</source>
        <translation>建议和计划会预测哪些计数器将变化。这里把每项预测与随后的测量结果并列。</translation>
    </message>
    <message>
        <source>Before → after</source>
        <translation>之前 → 之后</translation>
    </message>
    <message>
        <source>By %1: %2 of %3 right.</source>
        <translation>%1：%2 / %3 正确。</translation>
    </message>
    <message>
        <source>Checking the advice…</source>
        <translation>正在核查建议…</translation>
    </message>
    <message>
        <source>Claim</source>
        <translation>论断</translation>
    </message>
    <message>
        <source>None of this study&apos;s advice makes a prediction.</source>
        <translation>本研究的建议都没有作出预测。</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Predictions and flagged figures</source>
        <translation>预测和被标记的数字</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>The advice could not be checked</source>
        <translation>无法核查建议</translation>
    </message>
    <message>
        <source>⚠ Not held</source>
        <translation>⚠ 无据</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::KernelChoice</name>
    <message>
        <source>%1
Grid: %2
Block: %3</source>
        <translation>%1
网格：%2
线程块：%3</translation>
    </message>
    <message>
        <source>Hardware counters could not be read: %1</source>
        <translation>无法读取硬件计数器：%1</translation>
    </message>
    <message>
        <source>No counters were collected for this candidate.</source>
        <translation>未采集此候选的计数器。</translation>
    </message>
    <message>
        <source>No counters: only correct candidates are profiled.</source>
        <translation>没有计数器：只对正确的候选做性能分析。</translation>
    </message>
    <message>
        <source>The counters come last, after the check and the timing.</source>
        <translation>计数器在检查和计时之后最后给出。</translation>
    </message>
    <message>
        <source>The counters come with the evaluation.</source>
        <translation>评估后即有计数器。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::LanguageMenu</name>
    <message>
        <source>L&amp;anguage</source>
        <extracomment>Keep the English word beside yours, for those who cannot read the present language.</extracomment>
        <translation>语言 Language(&amp;A)</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>The &amp;desktop&apos;s language</source>
        <translation>跟随系统语言(&amp;D)</translation>
    </message>
    <message>
        <source>The choice could not be saved in %1. Start Warpsmith with --ui-language instead.</source>
        <translation>无法把此选择保存到 %1。请改用 --ui-language 启动 Warpsmith。</translation>
    </message>
    <message>
        <source>The language changes when you next start Warpsmith.</source>
        <translation>下次启动 Warpsmith 时将切换语言。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::LessonList</name>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Begin all lessons anew</source>
        <translation>重新开始所有课程</translation>
    </message>
    <message>
        <source>Begin the selected lesson with its starting kernel</source>
        <translation>从起始核函数开始所选课程</translation>
    </message>
    <message>
        <source>Begun</source>
        <translation>已开始</translation>
    </message>
    <message>
        <source>Choose a folder for your own lessons</source>
        <translation>为你自己的课程选择文件夹</translation>
    </message>
    <message>
        <source>Choose a folder of lessons</source>
        <translation>选择课程文件夹</translation>
    </message>
    <message>
        <source>Copy the selected lesson&apos;s files into a folder of your own</source>
        <translation>把所选课程的文件复制到你自己的文件夹</translation>
    </message>
    <message>
        <source>Copy this lesson to change it…</source>
        <translation>复制此课程以便修改…</translation>
    </message>
    <message>
        <source>Faulty</source>
        <translation>有误</translation>
    </message>
    <message>
        <source>Forget my progress</source>
        <translation>清除我的进度</translation>
    </message>
    <message>
        <source>Forget my progress…</source>
        <translation>清除我的进度…</translation>
    </message>
    <message>
        <source>Forget which goals you have met, the hints that you have seen, and your tally as the Judge? Your studies stay.</source>
        <translation>要清除已达成的目标、看过的提示和你当评判者的成绩吗？你的研究会保留。</translation>
    </message>
    <message>
        <source>Its files stay where they are</source>
        <translation>其中的文件保持原样</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>List a teacher&apos;s own lessons here</source>
        <translation>在此列出教师自编的课程</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Open the lesson</source>
        <translation>打开课程</translation>
    </message>
    <message>
        <source>Take this folder off the list</source>
        <translation>从列表中移除此文件夹</translation>
    </message>
    <message>
        <source>The copy is in %1. Change its files in any editor, then open it here.</source>
        <translation>副本位于 %1。用任意编辑器修改其文件，然后在此打开。</translation>
    </message>
    <message>
        <source>✓ Met</source>
        <translation>✓ 已达成</translation>
    </message>
    <message>
        <source>✓ Met, with the answer</source>
        <translation>✓ 已达成（看过答案）</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::LessonPanel</name>
    <message>
        <source>A GPU cannot check this goal. Evaluate it on the emulator.</source>
        <translation>GPU 无法检查此目标。请在模拟器上评估。</translation>
    </message>
    <message>
        <source>Add the answer as a candidate, to compare its counters with yours</source>
        <translation>把答案添加为候选，以便与你的计数器比较</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>答案</translation>
    </message>
    <message>
        <source>Evaluate the answer</source>
        <translation>评估答案</translation>
    </message>
    <message>
        <source>Hint %1 of %2</source>
        <translation>提示 %1 / %2</translation>
    </message>
    <message>
        <source>It compiles, but there is no device to run it on. Choose the emulator in the settings.</source>
        <translation>编译通过，但没有可运行它的设备。请在设置中选择模拟器。</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>Next lesson</source>
        <translation>下一课</translation>
    </message>
    <message>
        <source>Not every counter that the goal needs was read. The Verdict panel says why.</source>
        <translation>目标所需的计数器未能全部读到。原因见“判定”面板。</translation>
    </message>
    <message>
        <source>Not yet. Change the source, and evaluate it again (F6).</source>
        <translation>还没达成。修改源代码后再次评估 (F6)。</translation>
    </message>
    <message>
        <source>Not yet: it did not pass. The Verdict panel says why.</source>
        <translation>还没达成：未通过检查。原因见“判定”面板。</translation>
    </message>
    <message>
        <source>Press Evaluate (F6) to measure this kernel.</source>
        <translation>按“评估”(F6) 测量此核函数。</translation>
    </message>
    <message>
        <source>Show the answer before you have met the goal?</source>
        <translation>尚未达成目标，仍要查看答案吗？</translation>
    </message>
    <message>
        <source>Show the lesson&apos;s own answer, and why it works</source>
        <translation>显示本课的答案及其原理</translation>
    </message>
    <message>
        <source>Show the next hint</source>
        <translation>显示下一条提示</translation>
    </message>
    <message>
        <source>The goal is met, as counted by the emulator.</source>
        <translation>目标已达成（依据模拟器的统计）。</translation>
    </message>
    <message>
        <source>The goal is met, as measured on the GPU.</source>
        <translation>目标已达成（依据 GPU 实测）。</translation>
    </message>
    <message>
        <source>The lesson in this study cannot be read: %1</source>
        <translation>无法读取此研究中的课程：%1</translation>
    </message>
    <message>
        <source>The lesson&apos;s text</source>
        <translation>课程正文</translation>
    </message>
    <message>
        <source>This lesson runs on the emulator, because a GPU cannot check its goal.</source>
        <translation>本课在模拟器上运行，因为 GPU 无法检查其目标。</translation>
    </message>
    <message>
        <source>This lesson runs on the emulator, because this GPU&apos;s counters cannot be read.</source>
        <translation>本课在模拟器上运行，因为无法读取此 GPU 的计数器。</translation>
    </message>
    <message>
        <source>This study is not a lesson. The start page (Ctrl+W) lists the lessons.</source>
        <translation>此研究不是课程。起始页 (Ctrl+W) 列有各门课程。</translation>
    </message>
    <message>
        <source>Your edit is not measured yet. Evaluate it (F6).</source>
        <translation>你的修改尚未测量。请评估 (F6)。</translation>
    </message>
    <message>
        <source>Your progress is not being kept: %1</source>
        <translation>你的进度未被保存：%1</translation>
    </message>
    <message>
        <source>model-translated</source>
        <translation>由模型翻译</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ListingModel</name>
    <message>
        <source>Instruction</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MachineView</name>
    <message>
        <source>From the window&apos;s settings.</source>
        <translation>来自窗口的设置。</translation>
    </message>
    <message>
        <source>Kernels run on these devices, once there is work: %1. This machine itself has:</source>
        <translation>有工作时，核函数将在这些设备上运行：%1。本机自身具备：</translation>
    </message>
    <message>
        <source>Looking for a device…</source>
        <translation>正在查找设备…</translation>
    </message>
    <message>
        <source>Only a hosted model needs one: see Models and devices.</source>
        <translation>只有托管模型才需要：见“模型与设备”。</translation>
    </message>
    <message>
        <source>What this machine has and lacks</source>
        <translation>本机具备和缺少的内容</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MainWindow</name>
    <message>
        <source>%1 – Warpsmith</source>
        <translation>%1 – Warpsmith</translation>
    </message>
    <message>
        <source>&amp;Export the best candidate…</source>
        <translation>导出最佳候选(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;New task from your own file…</source>
        <translation>从你的文件新建任务(&amp;N)…</translation>
    </message>
    <message>
        <source>&amp;Open a study…</source>
        <translation>打开研究(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Reset the layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Save the source as…</source>
        <translation>源代码另存为(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Study</source>
        <translation>研究(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>A newer Warpsmith wrote %1, so the layout, the theme and the recent studies in it are neither used nor changed.</source>
        <translation>%1 由更新版本的 Warpsmith 写入，因此其中的布局、主题和最近的研究既不会被使用，也不会被修改。</translation>
    </message>
    <message>
        <source>A recorded study: %1. Measured on %2. Replies by %3. To go on with it makes a copy.</source>
        <translation>录制的研究：%1。在 %2 上实测。回复作者：%3。继续运行会创建副本。</translation>
    </message>
    <message>
        <source>Choose your CUDA or PyTorch file</source>
        <translation>选择你的 CUDA 或 PyTorch 文件</translation>
    </message>
    <message>
        <source>Close, and go &amp;back to the start page</source>
        <translation>关闭并返回起始页(&amp;B)</translation>
    </message>
    <message>
        <source>Dar&amp;k</source>
        <translation>深色(&amp;K)</translation>
    </message>
    <message>
        <source>Export the selected &amp;candidate…</source>
        <translation>导出所选候选(&amp;C)…</translation>
    </message>
    <message>
        <source>Kernels and models (*.cu *.cuh *.py)</source>
        <translation>核函数和模型 (*.cu *.cuh *.py)</translation>
    </message>
    <message>
        <source>Models and &amp;devices…</source>
        <translation>模型与设备(&amp;D)…</translation>
    </message>
    <message>
        <source>Open a &amp;task folder…</source>
        <translation>打开任务文件夹(&amp;T)…</translation>
    </message>
    <message>
        <source>Open a KernelBench, TritonBench or described task</source>
        <translation>打开 KernelBench、TritonBench 或文字描述的任务</translation>
    </message>
    <message>
        <source>Open a folder with a task.toml</source>
        <translation>打开含 task.toml 的文件夹</translation>
    </message>
    <message>
        <source>Open a study</source>
        <translation>打开研究</translation>
    </message>
    <message>
        <source>Open a tas&amp;k file…</source>
        <translation>打开任务文件(&amp;K)…</translation>
    </message>
    <message>
        <source>Opening %1…</source>
        <translation>正在打开 %1…</translation>
    </message>
    <message>
        <source>Some text that you typed is not in the study. Discard it?</source>
        <translation>你输入的部分文本尚未存入研究。要放弃吗？</translation>
    </message>
    <message>
        <source>Studies (*.warp);;All files (*)</source>
        <translation>研究 (*.warp);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Tasks (*.py *.md *.txt *.toml);;All files (*)</source>
        <translation>任务 (*.py *.md *.txt *.toml);;所有文件 (*)</translation>
    </message>
    <message>
        <source>The &amp;desktop&apos;s colours</source>
        <translation>跟随系统配色(&amp;D)</translation>
    </message>
    <message>
        <source>The agents&apos; &amp;memory…</source>
        <translation>智能体记忆(&amp;M)…</translation>
    </message>
    <message>
        <source>The keychain did not give the key for %1: %2</source>
        <translation>钥匙串未能提供 %1 的密钥：%2</translation>
    </message>
    <message>
        <source>Unsaved text</source>
        <translation>未保存的文本</translation>
    </message>
    <message>
        <source>Warpsmith</source>
        <translation>Warpsmith</translation>
    </message>
    <message>
        <source>Your copy of a recorded study: %1. The recorded part was measured on %2, with replies by %3.</source>
        <translation>录制研究的副本：%1。录制的部分在 %2 上实测，回复作者：%3。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MemoryChart</name>
    <message>
        <source>Counted at the task&apos;s emulated size. Loads point left. Shared traffic is in wavefronts.</source>
        <translation>按任务的模拟规模统计。加载指向左。共享内存流量以 wavefront 计。</translation>
    </message>
    <message>
        <source>Device memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>Global</source>
        <translation>全局</translation>
    </message>
    <message>
        <source>L1 cache</source>
        <translation>L1 缓存</translation>
    </message>
    <message>
        <source>L2 cache</source>
        <translation>L2 缓存</translation>
    </message>
    <message>
        <source>Memory chart</source>
        <translation>内存图</translation>
    </message>
    <message>
        <source>Shared</source>
        <translation>共享</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>The kernel&apos;s loads point left, and its stores right. Shared traffic is in wavefronts.</source>
        <translation>核函数的加载指向左，存储指向右。共享内存流量以 wavefront 计。</translation>
    </message>
    <message>
        <source>atomics</source>
        <translation>原子操作</translation>
    </message>
    <message>
        <source>hit rate</source>
        <translation>命中率</translation>
    </message>
    <message>
        <source>load conflicts</source>
        <translation>加载冲突</translation>
    </message>
    <message>
        <source>of peak</source>
        <translation>峰值占比</translation>
    </message>
    <message>
        <source>store conflicts</source>
        <translation>存储冲突</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MemoryDialog</name>
    <message>
        <source>A file is skipped if it is not text, or is too long.</source>
        <translation>非文本或过长的文件会被跳过。</translation>
    </message>
    <message>
        <source>Add a folder of documentation</source>
        <translation>添加文档文件夹</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Add your CUDA manuals or the toolkit&apos;s headers. After a failure or a missed target, passages from them are offered to the next prompt, and so reach your model&apos;s service.</source>
        <translation>可添加你的 CUDA 手册或工具包的头文件。失败或未达目标后，其中的段落会提供给下一条提示词，因而会发送到你的模型服务。</translation>
    </message>
    <message>
        <source>Added %1</source>
        <translation>已添加 %1</translation>
    </message>
    <message>
        <source>Bundled.</source>
        <translation>自带。</translation>
    </message>
    <message>
        <source>Documentation folders</source>
        <translation>文档文件夹</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>条目</translation>
    </message>
    <message>
        <source>Entry</source>
        <translation>条目</translation>
    </message>
    <message>
        <source>Every kind</source>
        <translation>所有类型</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Forget this folder&apos;s passages; its files are not touched</source>
        <translation>忘记此文件夹的段落；不会改动其中的文件</translation>
    </message>
    <message>
        <source>From %1.</source>
        <translation>来自 %1。</translation>
    </message>
    <message>
        <source>It rests on estimated times.</source>
        <translation>它依据的是估算时间。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>No entry matches.</source>
        <translation>没有匹配的条目。</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>段落</translation>
    </message>
    <message>
        <source>Read a folder of manuals or headers; add it again after it changes</source>
        <translation>读入手册或头文件所在的文件夹；内容变化后请重新添加</translation>
    </message>
    <message>
        <source>Reading %1… Closing this dialog stops it.</source>
        <translation>正在读取 %1… 关闭此对话框即可停止。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Removed %1</source>
        <translation>已移除 %1</translation>
    </message>
    <message>
        <source>Rounds saved</source>
        <translation>节省轮数</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search lessons, documents and examples</source>
        <translation>搜索经验、文档和示例</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>The agents&apos; memory</source>
        <translation>智能体记忆</translation>
    </message>
    <message>
        <source>Uses</source>
        <translation>使用次数</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MetricModel</name>
    <message>
        <source>Change</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MetricTable</name>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>The device counted none of these. They are unknown, not zero.</source>
        <translation>设备没有统计这些项。它们是未知，而不是零。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ModelsPage</name>
    <message>
        <source>%1 gets no key. If it needs one, store it here or set %2 in the environment.</source>
        <translation>不会向 %1 发送密钥。如果需要，请在此保存，或在环境中设置 %2。</translation>
    </message>
    <message>
        <source>%1 needs a key. Store one here, or set %2 in the environment.</source>
        <translation>%1 需要密钥。请在此保存，或在环境中设置 %2。</translation>
    </message>
    <message>
        <source>&amp;Add a model</source>
        <translation>添加模型(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Base URL</source>
        <translation>基础 URL(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Forget</source>
        <translation>清除(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Input price</source>
        <translation>输入价格(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Key</source>
        <translation>密钥(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;List the models</source>
        <translation>列出模型(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>模型(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;New studies use</source>
        <translation>新研究使用(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Output price</source>
        <translation>输出价格(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Protocol</source>
        <translation>协议(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>移除(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Store</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Test the connection</source>
        <translation>测试连接(&amp;T)</translation>
    </message>
    <message>
        <source>A login or a query in the base URL may be secret, so it is neither used nor saved. Put the key in its own field.</source>
        <translation>基础 URL 中的登录信息或查询参数可能是机密，因此既不使用也不保存。请把密钥填入专门的输入框。</translation>
    </message>
    <message>
        <source>Asking for the list…</source>
        <translation>正在获取列表…</translation>
    </message>
    <message>
        <source>Asking the model for one word…</source>
        <translation>正在请模型回复一个词…</translation>
    </message>
    <message>
        <source>Asks the model for one word, which costs a few tokens.</source>
        <translation>请模型回复一个词，会消耗少量 token。</translation>
    </message>
    <message>
        <source>For a million tokens, so that a study can add up its cost.</source>
        <translation>按每百万 token 计，供研究累计费用。</translation>
    </message>
    <message>
        <source>It failed: %1</source>
        <translation>失败：%1</translation>
    </message>
    <message>
        <source>It works: %1 answered.</source>
        <translation>连接正常：%1 已回复。</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Name a model first, or list them.</source>
        <translation>请先指定模型，或列出模型。</translation>
    </message>
    <message>
        <source>No keychain can be used (%1). A key typed here is never written to a file, so it lasts only until Warpsmith closes.</source>
        <translation>没有可用的钥匙串（%1）。在此输入的密钥从不写入文件，所以只保留到 Warpsmith 关闭。</translation>
    </message>
    <message>
        <source>No models yet. The built-in and the manual one need no setting up.</source>
        <translation>还没有模型。内置模型和手动模型无需设置。</translation>
    </message>
    <message>
        <source>OpenAI, or a compatible server</source>
        <translation>OpenAI 或兼容的服务器</translation>
    </message>
    <message>
        <source>The built-in model</source>
        <translation>内置模型</translation>
    </message>
    <message>
        <source>The key comes from %1 in the environment, which takes the place of any that is stored.</source>
        <translation>密钥来自环境变量 %1，它优先于已保存的密钥。</translation>
    </message>
    <message>
        <source>The key is held in memory until Warpsmith closes, and goes only to %1.</source>
        <translation>密钥保存在内存中直到 Warpsmith 关闭，且只发送给 %1。</translation>
    </message>
    <message>
        <source>The key is in the system&apos;s keychain, and goes only to %1.</source>
        <translation>密钥保存在系统钥匙串中，且只发送给 %1。</translation>
    </message>
    <message>
        <source>The provider&apos;s own</source>
        <translation>服务商默认</translation>
    </message>
    <message numerus="yes">
        <source>The service offers %n model(s).</source>
        <translation>
            <numerusform>该服务提供 %n 个模型。</numerusform>
        </translation>
    </message>
    <message>
        <source>Your models</source>
        <translation>你的模型</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::NewTaskDialog</name>
    <message>
        <source>%1 gets random indices. If they must be sorted or distinct, add a generator to the task.</source>
        <translation>%1 将得到随机下标。如果它们必须有序或互不相同，请给任务添加生成器。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>&amp;Arguments</source>
        <translation>参数(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Create and open</source>
        <translation>创建并打开(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Description</source>
        <translation>描述(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Entry</source>
        <translation>入口(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Sizes</source>
        <translation>规模(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Try it</source>
        <translation>试运行(&amp;T)</translation>
    </message>
    <message>
        <source>? marks a guess, and ?? one that wants checking. Hover for its reason. To correct a cell, double-click it, press F2 or type.</source>
        <translation>? 表示推测，?? 表示需要核对的推测。悬停可看理由。要更正单元格，请双击、按 F2 或直接输入。</translation>
    </message>
    <message>
        <source>A task cannot carry the module %1. Paste what it needs into the task&apos;s copy.</source>
        <translation>任务无法携带模块 %1。请把所需内容粘贴到任务的副本中。</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Choose where the task&apos;s folder goes</source>
        <translation>选择任务文件夹的位置</translation>
    </message>
    <message>
        <source>Compile, check and time your code as this task, without writing anything.</source>
        <translation>按此任务编译、检查你的代码并计时，不写入任何文件。</translation>
    </message>
    <message>
        <source>Compiling, checking and timing…</source>
        <translation>正在编译、检查和计时…</translation>
    </message>
    <message>
        <source>From %1, which is only read.</source>
        <translation>来自 %1，该文件只会被读取。</translation>
    </message>
    <message>
        <source>It runs on %1, and takes %2.</source>
        <translation>可在 %1 上运行，耗时 %2。</translation>
    </message>
    <message>
        <source>It runs on %1.</source>
        <translation>可在 %1 上运行。</translation>
    </message>
    <message>
        <source>New &amp;folder</source>
        <translation>新文件夹(&amp;F)</translation>
    </message>
    <message>
        <source>New task</source>
        <translation>新建任务</translation>
    </message>
    <message>
        <source>Not tried yet. Trying it shows whether your code runs with these arguments.</source>
        <translation>尚未试运行。试运行可以看出你的代码能否用这些参数运行。</translation>
    </message>
    <message>
        <source>Notes, and the result of the trial</source>
        <translation>说明和试运行的结果</translation>
    </message>
    <message>
        <source>Nothing fills %1 any more, so it holds zeros. Fill it in solve.</source>
        <translation>已没有代码填充 %1，所以它全是零。请在 solve 中填充。</translation>
    </message>
    <message>
        <source>Put it else&amp;where…</source>
        <translation>放到别处(&amp;W)…</translation>
    </message>
    <message>
        <source>Reading the file…</source>
        <translation>正在读取文件…</translation>
    </message>
    <message>
        <source>Sizes</source>
        <translation>规模</translation>
    </message>
    <message>
        <source>The Mode&amp;l that is added</source>
        <translation>添加的 Mode&amp;l</translation>
    </message>
    <message>
        <source>The body of so&amp;lve</source>
        <translation>so&amp;lve 的函数体</translation>
    </message>
    <message>
        <source>The body of so&amp;lve (a guess)</source>
        <translation>so&amp;lve 的函数体（推测）</translation>
    </message>
    <message>
        <source>The code seems to need %1 to be a multiple of %2.</source>
        <translation>代码似乎要求 %1 是 %2 的倍数。</translation>
    </message>
    <message>
        <source>The code seems to need %1 to be at most %2.</source>
        <translation>代码似乎要求 %1 不超过 %2。</translation>
    </message>
    <message>
        <source>The file is a task as it is, so only its sizes can change.</source>
        <translation>该文件本身就是任务，所以只能更改其规模。</translation>
    </message>
    <message>
        <source>The function, kernel or class that the task computes.</source>
        <translation>任务所计算的函数、核函数或类。</translation>
    </message>
    <message>
        <source>The task&apos;s copy leaves out %1.</source>
        <translation>任务的副本省略了 %1。</translation>
    </message>
    <message>
        <source>The use of %1 could not be followed, so check its row.</source>
        <translation>无法追踪 %1 的用法，请核对它所在的行。</translation>
    </message>
    <message>
        <source>What it computes, in words, for the agents</source>
        <translation>用文字说明它计算什么，供智能体阅读</translation>
    </message>
    <message>
        <source>generate.cpp fills %1 with evenly spaced offsets. Edit it for uneven rows.</source>
        <translation>generate.cpp 用等间距的偏移填充 %1。各行长度不均时请修改它。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::NotesPanel</name>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>%1, edited %2</source>
        <translation>%1，编辑于 %2</translation>
    </message>
    <message>
        <source>A new note on round %1: %2</source>
        <translation>第 %1 轮的新批注：%2</translation>
    </message>
    <message>
        <source>By</source>
        <translation>作者</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Change the selected note</source>
        <translation>修改所选批注</translation>
    </message>
    <message>
        <source>Discard what you have typed</source>
        <translation>放弃已输入的内容</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Editing a note on round %1: %2</source>
        <translation>正在编辑第 %1 轮的批注：%2</translation>
    </message>
    <message>
        <source>Keep the note in the study</source>
        <translation>把批注存入研究</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>批注</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>批注</translation>
    </message>
    <message>
        <source>Notes are kept in the study and go into its report. No agent reads them.</source>
        <translation>批注保存在研究中，并会写入报告。智能体不会读到它们。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Remove the note</source>
        <translation>移除批注</translation>
    </message>
    <message>
        <source>Remove the selected note</source>
        <translation>移除所选批注</translation>
    </message>
    <message>
        <source>Remove this note by %1?

%2</source>
        <translation>要移除 %1 的这条批注吗？

%2</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Select a step to write a note on it.</source>
        <translation>选择一个步骤即可为它写批注。</translation>
    </message>
    <message>
        <source>The note&apos;s text</source>
        <translation>批注内容</translation>
    </message>
    <message>
        <source>Write a note</source>
        <translation>写批注</translation>
    </message>
    <message>
        <source>Write a note on the selected step</source>
        <translation>为所选步骤写批注</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>你的名字</translation>
    </message>
    <message>
        <source>Your name, for the notes that you write</source>
        <translation>你的名字，用于你写的批注</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::OccupancyChart</name>
    <message>
        <source>%1, the limit</source>
        <translation>%1（限制因素）</translation>
    </message>
    <message>
        <source>Achieved</source>
        <translation>实际</translation>
    </message>
    <message>
        <source>Block size</source>
        <translation>线程块大小</translation>
    </message>
    <message>
        <source>Block slots</source>
        <translation>线程块槽位</translation>
    </message>
    <message>
        <source>Blocks that an SM has room for, by:</source>
        <translation>按各资源计，一个 SM 可容纳的线程块数：</translation>
    </message>
    <message>
        <source>Occupancy chart</source>
        <translation>占用率图</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>Theoretical</source>
        <translation>理论</translation>
    </message>
    <message>
        <source>not counted</source>
        <translation>未统计</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::PackingPanel</name>
    <message>
        <source>%1 · about %2 of %3 tokens</source>
        <translation>%1 · 约 %2 / %3 token</translation>
    </message>
    <message>
        <source>Choose a model&apos;s step to see what went into its prompt, what was left out, and why.</source>
        <translation>选择模型的某个步骤，查看其提示词纳入了什么、舍弃了什么，以及原因。</translation>
    </message>
    <message>
        <source>Entry</source>
        <translation>条目</translation>
    </message>
    <message>
        <source>Expected to save %1 rounds of search, for about %2 tokens.</source>
        <translation>预计节省 %1 轮搜索，约占 %2 个 token。</translation>
    </message>
    <message>
        <source>In</source>
        <translation>已纳入</translation>
    </message>
    <message>
        <source>In: %1</source>
        <translation>已纳入：%1</translation>
    </message>
    <message>
        <source>Its text is in the prompt, under Agents.</source>
        <translation>其文本在提示词中，见“智能体”。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>已舍弃</translation>
    </message>
    <message>
        <source>Left out: %1</source>
        <translation>已舍弃：%1</translation>
    </message>
    <message>
        <source>Library…</source>
        <translation>记忆库…</translation>
    </message>
    <message>
        <source>No prompt</source>
        <translation>没有提示词</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>Round %1 · %2</source>
        <translation>第 %1 轮 · %2</translation>
    </message>
    <message>
        <source>Search every entry, and add folders of documentation</source>
        <translation>搜索所有条目，并添加文档文件夹</translation>
    </message>
    <message>
        <source>The study does not say how this prompt was filled.</source>
        <translation>研究中没有记录此提示词是如何组装的。</translation>
    </message>
    <message>
        <source>This step came from rules, and not from a model, so it had no prompt.</source>
        <translation>此步骤来自规则而非模型，所以没有提示词。</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token</translation>
    </message>
    <message>
        <source>What competed for room in the prompt</source>
        <translation>争取进入提示词的内容</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::PlanEditor</name>
    <message>
        <source>#</source>
        <translation>#</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Add a subtask after this one</source>
        <translation>在此之后添加子任务</translation>
    </message>
    <message>
        <source>Do this subtask earlier</source>
        <translation>提前此子任务</translation>
    </message>
    <message>
        <source>Do this subtask later</source>
        <translation>推后此子任务</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>No target</source>
        <translation>无目标</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Strike this subtask from the plan</source>
        <translation>从计划中删去此子任务</translation>
    </message>
    <message>
        <source>Subtask</source>
        <translation>子任务</translation>
    </message>
    <message>
        <source>Subtasks</source>
        <translation>子任务</translation>
    </message>
    <message>
        <source>Target: </source>
        <translation>目标：</translation>
    </message>
    <message>
        <source>Technique</source>
        <translation>技术</translation>
    </message>
    <message>
        <source>The speedup over the reference that it should reach</source>
        <translation>相对参考实现应达到的加速比</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>What the Coder is to do</source>
        <translation>编码者要做的事</translation>
    </message>
    <message>
        <source>What the Verifier looks at in the profile</source>
        <translation>验证者在性能数据中查看的指标</translation>
    </message>
    <message>
        <source>Which way it should move</source>
        <translation>应朝哪个方向变化</translation>
    </message>
    <message>
        <source>should fall</source>
        <translation>应下降</translation>
    </message>
    <message>
        <source>should rise</source>
        <translation>应上升</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::PlanPanel</name>
    <message>
        <source>#</source>
        <translation>#</translation>
    </message>
    <message>
        <source>%1 of %2 done</source>
        <translation>已完成 %1 / %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Attempts</source>
        <translation>尝试次数</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Dropped</source>
        <translation>已放弃</translation>
    </message>
    <message>
        <source>In hand</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Last result</source>
        <translation>最近结果</translation>
    </message>
    <message>
        <source>Plan of round %1</source>
        <translation>第 %1 轮的计划</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Subtask</source>
        <translation>子任务</translation>
    </message>
    <message>
        <source>Subtasks</source>
        <translation>子任务</translation>
    </message>
    <message>
        <source>Technique</source>
        <translation>技术</translation>
    </message>
    <message>
        <source>The strategies plan and auto split a program into subtasks, which are listed here with their attempts. This study has no plan.</source>
        <translation>plan 和 auto 策略会把程序拆成子任务，并连同各次尝试列在这里。本研究没有计划。</translation>
    </message>
    <message>
        <source>To do</source>
        <translation>待办</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::PopulationChart</name>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Best so far</source>
        <translation>目前最佳</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>正确</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Nothing was timed on this device</source>
        <translation>此设备上没有任何计时结果</translation>
    </message>
    <message>
        <source>Others</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Speedup</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Speedup by round</source>
        <translation>各轮加速比</translation>
    </message>
    <message>
        <source>Speedup, estimated</source>
        <translation>加速比（估算）</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ProposalModel</name>
    <message>
        <source>A guess that wants checking: the code could not be followed here.</source>
        <translation>需要核对的推测：此处无法追踪代码。</translation>
    </message>
    <message>
        <source>A guess, from a call in the file.</source>
        <translation>推测，依据文件中的一次调用。</translation>
    </message>
    <message>
        <source>A guess, from the name.</source>
        <translation>推测，依据名称。</translation>
    </message>
    <message>
        <source>A guess, from what the code indexes, bounds and writes.</source>
        <translation>推测，依据代码中的下标、边界和写入。</translation>
    </message>
    <message>
        <source>A guess: a usual value, on which the file has nothing to say.</source>
        <translation>推测：文件未提及，取常用值。</translation>
    </message>
    <message>
        <source>The file says so.</source>
        <translation>文件中如此写明。</translation>
    </message>
    <message>
        <source>You set this.</source>
        <translation>由你设置。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::QuizPanel</name>
    <message>
        <source>%1 (your choice): %2</source>
        <translation>%1（你的选择）：%2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Check my answer</source>
        <translation>检查我的答案</translation>
    </message>
    <message>
        <source>Evaluate a candidate (F6) and read its counters. Then name its bottleneck here, before you see the answer.</source>
        <translation>评估一个候选 (F6) 并阅读其计数器。然后在看答案之前，在此指出它的瓶颈。</translation>
    </message>
    <message>
        <source>Fixed rules weigh the choices, and offer only those that this device can decide.</source>
        <translation>各选项由固定规则评判，且只列出此设备能够判断的选项。</translation>
    </message>
    <message>
        <source>Hide the Judge&apos;s advice and the findings about each candidate until you have named its bottleneck</source>
        <translation>在你指出瓶颈之前，隐藏评判者的建议和关于各候选的结论</translation>
    </message>
    <message>
        <source>Hide the advice until I answer</source>
        <translation>作答前隐藏建议</translation>
    </message>
    <message>
        <source>Not this time.</source>
        <translation>这次不对。</translation>
    </message>
    <message>
        <source>Read the counters of %1. What holds its kernel %2 back most?</source>
        <translation>阅读 %1 的计数器。它的核函数 %2 最大的瓶颈是什么？</translation>
    </message>
    <message>
        <source>Read the verdict on %1. What does its code need?</source>
        <translation>阅读对 %1 的判定。它的代码需要什么？</translation>
    </message>
    <message>
        <source>Reading the counters…</source>
        <translation>正在读取计数器…</translation>
    </message>
    <message>
        <source>Right so far: %1 of %2</source>
        <translation>目前答对：%1 / %2</translation>
    </message>
    <message>
        <source>Right.</source>
        <translation>答对了。</translation>
    </message>
    <message>
        <source>Right: %1 of %2</source>
        <translation>答对：%1 / %2</translation>
    </message>
    <message>
        <source>Right: %1 of %2 here, %3 of %4 in all</source>
        <translation>答对：此处 %1 / %2，总计 %3 / %4</translation>
    </message>
    <message>
        <source>See the answer without choosing. It does not count in the tally</source>
        <translation>不作选择直接看答案，不计入成绩</translation>
    </message>
    <message>
        <source>See which choice the counters bear out, and why</source>
        <translation>查看计数器支持哪个选项及其原因</translation>
    </message>
    <message>
        <source>Show me</source>
        <translation>直接揭晓</translation>
    </message>
    <message>
        <source>The device is already at %1 % of one of its peaks, so even a poor figure elsewhere costs little.</source>
        <translation>设备已达到某项峰值的 %1 %，所以其他方面即使数值不佳，代价也很小。</translation>
    </message>
    <message>
        <source>The question comes with the counters.</source>
        <translation>有了计数器才会出题。</translation>
    </message>
    <message>
        <source>The study&apos;s Judge (%1) said:</source>
        <translation>本研究的评判者（%1）说：</translation>
    </message>
    <message>
        <source>This candidate did not pass, so it has no counters to judge it by.</source>
        <translation>此候选未通过，所以没有可供评判的计数器。</translation>
    </message>
    <message>
        <source>This candidate has no counters to judge it by.</source>
        <translation>此候选没有可供评判的计数器。</translation>
    </message>
    <message>
        <source>What the counters say</source>
        <translation>计数器说明了什么</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RecentStudies</name>
    <message>
        <source>Changed</source>
        <translation>修改时间</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Go on with a recent study</source>
        <translation>继续最近的研究</translation>
    </message>
    <message>
        <source>Recent studies</source>
        <translation>最近的研究</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>研究</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RecordedStudies</name>
    <message>
        <source>Read a recorded study, with no GPU and no model</source>
        <translation>阅读录制的研究，无需 GPU 和模型</translation>
    </message>
    <message>
        <source>Recorded on</source>
        <translation>录制设备</translation>
    </message>
    <message>
        <source>Recorded studies</source>
        <translation>录制的研究</translation>
    </message>
    <message>
        <source>Replies by</source>
        <translation>回复作者</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>研究</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RemeasureDialog</name>
    <message>
        <source>&amp;Candidates</source>
        <translation>候选(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Device</source>
        <translation>设备(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Measure</source>
        <translation>测量(&amp;M)</translation>
    </message>
    <message>
        <source>All %1</source>
        <translation>全部 %1 个</translation>
    </message>
    <message>
        <source>Looking for the device…</source>
        <translation>正在查找该设备…</translation>
    </message>
    <message>
        <source>Measure again</source>
        <translation>重新测量</translation>
    </message>
    <message>
        <source>Or type gpu:N, ssh://HOST or slurm.</source>
        <translation>也可以输入 gpu:N、ssh://HOST 或 slurm。</translation>
    </message>
    <message>
        <source>The best, and those that led to it</source>
        <translation>最佳候选及其祖先</translation>
    </message>
    <message>
        <source>The reference is timed there too. The study keeps each device&apos;s numbers apart, and the toolbar chooses whose are shown. Later runs in this window use the new device.</source>
        <translation>参考实现也会在该设备上计时。研究分别保存各设备的数据，可在工具栏选择显示哪台设备。此窗口中之后的运行将使用新设备。</translation>
    </message>
    <message>
        <source>The selected one: %1</source>
        <translation>所选候选：%1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ReviewPanel</name>
    <message>
        <source>%1 for %2, by %3</source>
        <translation>针对 %2 的%1，作者：%3</translation>
    </message>
    <message>
        <source>%1 task: %2</source>
        <translation>%1 任务：%2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>接受</translation>
    </message>
    <message>
        <source>Accepted automatically</source>
        <translation>已自动接受</translation>
    </message>
    <message>
        <source>As proposed</source>
        <translation>原始提议</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Change this step, then go on</source>
        <translation>修改此步骤后继续</translation>
    </message>
    <message>
        <source>Changes from %1, by %2</source>
        <translation>相对 %1 的改动，作者：%2</translation>
    </message>
    <message>
        <source>Decided automatically</source>
        <translation>自动决定</translation>
    </message>
    <message>
        <source>Decided by %1</source>
        <translation>由%1决定</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Go back to the step as proposed</source>
        <translation>恢复为原先提出的步骤</translation>
    </message>
    <message>
        <source>Go on</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Go to the next step that waits for your decision</source>
        <translation>转到下一个等待你决定的步骤</translation>
    </message>
    <message>
        <source>Next waiting step (%1 more)</source>
        <translation>下一个待定步骤（还有 %1 个）</translation>
    </message>
    <message>
        <source>Note by %1: %2</source>
        <translation>%1 的批注：%2</translation>
    </message>
    <message>
        <source>Refuse this step, and say why</source>
        <translation>拒绝此步骤并说明理由</translation>
    </message>
    <message>
        <source>Round %1</source>
        <translation>第 %1 轮</translation>
    </message>
    <message>
        <source>Show the step as it was before the engineer&apos;s edit</source>
        <translation>显示工程师编辑之前的步骤</translation>
    </message>
    <message>
        <source>Show the waiting step</source>
        <translation>显示待定步骤</translation>
    </message>
    <message>
        <source>The reason for the veto</source>
        <translation>否决的理由</translation>
    </message>
    <message>
        <source>Unusable replies before it: %1</source>
        <translation>此前无法使用的回复：%1</translation>
    </message>
    <message>
        <source>Use my edit</source>
        <translation>采用我的修改</translation>
    </message>
    <message>
        <source>Veto</source>
        <translation>否决</translation>
    </message>
    <message>
        <source>Veto this step</source>
        <translation>否决此步骤</translation>
    </message>
    <message>
        <source>Why? The agents read your reason in their next prompt.</source>
        <translation>为什么？智能体会在下一条提示词中读到你的理由。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RooflineChart</name>
    <message>
        <source>%1 instructions/s</source>
        <translation>%1 指令/秒</translation>
    </message>
    <message>
        <source>%1, at %2 a byte</source>
        <translation>%1，每字节 %2</translation>
    </message>
    <message>
        <source>%1FLOP/s</source>
        <translation>%1FLOP/s</translation>
    </message>
    <message>
        <source>A point adds these up over a candidate&apos;s kernels.</source>
        <translation>每个点是一个候选所有核函数的合计。</translation>
    </message>
    <message>
        <source>DRAM peak, %1B/s</source>
        <translation>DRAM 峰值，%1B/s</translation>
    </message>
    <message>
        <source>FLOP a byte of DRAM</source>
        <translation>每 DRAM 字节的 FLOP</translation>
    </message>
    <message>
        <source>FLOP/s</source>
        <translation>FLOP/s</translation>
    </message>
    <message>
        <source>FP32 peak, %1</source>
        <translation>FP32 峰值，%1</translation>
    </message>
    <message>
        <source>From these metrics:</source>
        <translation>来自这些指标：</translation>
    </message>
    <message>
        <source>Instructions a byte of DRAM</source>
        <translation>每 DRAM 字节的指令数</translation>
    </message>
    <message>
        <source>Instructions/s</source>
        <translation>指令/秒</translation>
    </message>
    <message>
        <source>Issue peak, %1</source>
        <translation>发射峰值，%1</translation>
    </message>
    <message>
        <source>No kernel can pass the sloping roof, which memory sets, or the flat one, which the SMs set.
Grey dots are candidates. Blue arrows lead to the selected one, and dashed green ones to the best. The diamond is the baseline.</source>
        <translation>任何核函数都无法越过由内存决定的斜屋顶，或由 SM 决定的平屋顶。
灰点是候选。蓝色箭头通向所选候选，绿色虚线箭头通向最佳候选。菱形是基线。</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>参考实现</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>The roof is drawn once a device has given its peak rates.</source>
        <translation>设备给出峰值速率后即可画出屋顶线。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RooflinePanel</name>
    <message>
        <source>A GPU counts single-precision operations, without its tensor cores. The emulator counts those of every precision. Instructions, one for each warp, suit any kernel.</source>
        <translation>GPU 统计单精度运算，不含 Tensor Core。模拟器统计各种精度的运算。指令数（每个线程束计一次）适用于任何核函数。</translation>
    </message>
    <message>
        <source>A candidate gets its point once it has been profiled.</source>
        <translation>候选完成性能分析后才有对应的点。</translation>
    </message>
    <message>
        <source>Floating-point operations</source>
        <translation>浮点运算次数</translation>
    </message>
    <message>
        <source>For %1 it is %2.</source>
        <translation>%1 为 %2。</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>It has no point: it does no such operations. Choose Instructions.</source>
        <translation>没有对应的点：它不做此类运算。请选择“指令”。</translation>
    </message>
    <message>
        <source>It has no point: its work or its DRAM traffic was not counted.</source>
        <translation>没有对应的点：未统计其工作量或 DRAM 流量。</translation>
    </message>
    <message>
        <source>It has no point: only correct candidates are profiled.</source>
        <translation>没有对应的点：只对正确的候选做性能分析。</translation>
    </message>
    <message>
        <source>It has no point: the caches served it, with no DRAM traffic.</source>
        <translation>没有对应的点：数据全由缓存提供，没有 DRAM 流量。</translation>
    </message>
    <message>
        <source>It reaches %1, which is %2 % of the compute roof above it.</source>
        <translation>达到 %1，为其上方计算屋顶的 %2 %。</translation>
    </message>
    <message>
        <source>It reaches %1, which is %2 % of the memory roof above it.</source>
        <translation>达到 %1，为其上方内存屋顶的 %2 %。</translation>
    </message>
    <message>
        <source>It reaches %1.</source>
        <translation>达到 %1。</translation>
    </message>
    <message>
        <source>The work of its tensor cores is not counted.</source>
        <translation>未计入 Tensor Core 的工作量。</translation>
    </message>
    <message>
        <source>What counts as work</source>
        <translation>以什么计工作量</translation>
    </message>
    <message>
        <source>Work</source>
        <translation>工作量</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RubricView</name>
    <message>
        <source>Basis</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>CUDA engineering</source>
        <translation>CUDA 工程质量</translation>
    </message>
    <message>
        <source>Every score is from 0 to 1. The reward combines correctness (%1), speed (%2) and the mean of the rubric&apos;s marks (%3).</source>
        <translation>每项得分在 0 到 1 之间。奖励综合了正确性（%1）、速度（%2）和评分标准各项的平均分（%3）。</translation>
    </message>
    <message>
        <source>Following the advice</source>
        <translation>遵循建议</translation>
    </message>
    <message>
        <source>Mark</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>No gaming</source>
        <translation>无投机取巧</translation>
    </message>
    <message>
        <source>Operator coverage</source>
        <translation>算子覆盖率</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>理由</translation>
    </message>
    <message>
        <source>Reward of %1: %2 · %3</source>
        <translation>%1 的奖励：%2 · %3</translation>
    </message>
    <message>
        <source>Rubric</source>
        <translation>评分标准</translation>
    </message>
    <message>
        <source>Show what each mark of the rubric rests on</source>
        <translation>显示每项评分的依据</translation>
    </message>
    <message>
        <source>The rubric</source>
        <translation>评分标准</translation>
    </message>
    <message>
        <source>advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>coverage</source>
        <translation>覆盖率</translation>
    </message>
    <message>
        <source>does not apply</source>
        <translation>不适用</translation>
    </message>
    <message>
        <source>engineering</source>
        <translation>工程</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>no gaming</source>
        <translation>无投机</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RunBar</name>
    <message>
        <source>%1 at %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1 steps wait for your decision</source>
        <translation>%1 个步骤等待你决定</translation>
    </message>
    <message>
        <source>A step waits for your decision</source>
        <translation>有一个步骤等待你决定</translation>
    </message>
    <message>
        <source>Accept every step without asking</source>
        <translation>不经询问接受每个步骤</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Cancel what has begun, and end the run</source>
        <translation>取消已开始的工作并结束运行</translation>
    </message>
    <message>
        <source>Coder: %1 · Judge: %2</source>
        <translation>编码者：%1 · 评判者：%2</translation>
    </message>
    <message>
        <source>Finish what has begun, and start nothing new</source>
        <translation>完成已开始的工作，不再开始新的</translation>
    </message>
    <message>
        <source>Grader: %1</source>
        <translation>评分者：%1</translation>
    </message>
    <message>
        <source>Let the agents work</source>
        <translation>让智能体开始工作</translation>
    </message>
    <message>
        <source>Model: %1</source>
        <translation>模型：%1</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Pausing · %1</source>
        <translation>正在暂停 · %1</translation>
    </message>
    <message>
        <source>Round %1 of %2 · %3</source>
        <translation>第 %1 / %2 轮 · %3</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Run %1 more rounds</source>
        <translation>再运行 %1 轮</translation>
    </message>
    <message>
        <source>Run %1 rounds</source>
        <translation>运行 %1 轮</translation>
    </message>
    <message>
        <source>Run 1 more round</source>
        <translation>再运行 1 轮</translation>
    </message>
    <message>
        <source>Run 1 round</source>
        <translation>运行 1 轮</translation>
    </message>
    <message>
        <source>Run settings…</source>
        <translation>运行设置…</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Strategy: %1</source>
        <translation>策略：%1</translation>
    </message>
    <message>
        <source>Strategy: %1, %2 samples</source>
        <translation>策略：%1，%2 个样本</translation>
    </message>
    <message>
        <source>The run failed.</source>
        <translation>运行失败。</translation>
    </message>
    <message>
        <source>The strategy, models, budgets, sizes and device</source>
        <translation>策略、模型、预算、规模和设备</translation>
    </message>
    <message>
        <source>The task is unfit.</source>
        <translation>此任务不合格。</translation>
    </message>
    <message>
        <source>Waiting for a pasted reply</source>
        <translation>正在等待粘贴回复</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Session</name>
    <message>
        <source>The device cannot change while something runs. Stop the run first.</source>
        <translation>运行期间不能更换设备。请先停止运行。</translation>
    </message>
    <message>
        <source>The study has been made meanwhile, so its task is fixed.</source>
        <translation>研究已在此期间创建，其任务不能再更改。</translation>
    </message>
    <message>
        <source>The study is open for reading only: %1</source>
        <translation>研究以只读方式打开：%1</translation>
    </message>
    <message>
        <source>The window is out of step with the study; open it again. %1</source>
        <translation>窗口与研究已不同步，请重新打开。%1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::SettingsDialog</name>
    <message>
        <source>&amp;Ancestors</source>
        <translation>祖先数(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Base URL</source>
        <translation>基础 URL(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Cost budget</source>
        <translation>费用预算(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Counters</source>
        <translation>计数器(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Device</source>
        <translation>设备(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Example: a similar kernel from the library</source>
        <translation>示例(&amp;E)：记忆库中相似的核函数</translation>
    </message>
    <message>
        <source>&amp;Input price</source>
        <translation>输入价格(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Knowledge: documents, and notes on the hardware</source>
        <translation>知识(&amp;K)：文档和硬件说明</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>语言(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Memory: recall lessons, and learn new ones</source>
        <translation>记忆(&amp;M)：调用已有经验并积累新经验</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>模型(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;New plans</source>
        <translation>重新规划次数(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Optimiser: ranked ancestors, and second parents</source>
        <translation>优化器(&amp;O)：排序的祖先和第二父代</translation>
    </message>
    <message>
        <source>&amp;Output price</source>
        <translation>输出价格(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Python</source>
        <translation>&amp;Python</translation>
    </message>
    <message>
        <source>&amp;Rounds to run</source>
        <translation>运行轮数(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Share for retrieved text</source>
        <translation>检索文本占比(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Sizes</source>
        <translation>规模(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Strategy</source>
        <translation>策略(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Target speedup</source>
        <translation>目标加速比(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Timeout, in seconds</source>
        <translation>超时秒数(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Token budget</source>
        <translation>Token 预算(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Tokens in a prompt</source>
        <translation>提示词 token 数(&amp;T)</translation>
    </message>
    <message>
        <source>A curated few</source>
        <translation>精选的几项</translation>
    </message>
    <message>
        <source>A run is under way. It takes up a new model or strategy at its next step.</source>
        <translation>运行正在进行。新的模型或策略将从下一步起生效。</translation>
    </message>
    <message>
        <source>A study keeps its sizes. Open the task again to start one at others.</source>
        <translation>研究的规模不可更改。要用其他规模，请重新打开任务。</translation>
    </message>
    <message>
        <source>A task is unfit if zeros, a constant or a copy of the input would pass it.</source>
        <translation>如果全零、常数或输入的副本也能通过，任务即为不合格。</translation>
    </message>
    <message>
        <source>All of them</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Allow candidates that only call &amp;libraries</source>
        <translation>允许只调用库的候选(&amp;L)</translation>
    </message>
    <message>
        <source>Also the Reflector, the Planner and the Verifier.</source>
        <translation>也担任反思者、规划者和验证者。</translation>
    </message>
    <message>
        <source>Also use</source>
        <translation>同时使用</translation>
    </message>
    <message>
        <source>As the starting kernel</source>
        <translation>与起始核函数相同</translation>
    </message>
    <message>
        <source>Budgets are for the whole study. Spent so far: %1.</source>
        <translation>预算针对整个研究。目前已用：%1。</translation>
    </message>
    <message>
        <source>CUDA</source>
        <translation>CUDA</translation>
    </message>
    <message>
        <source>Coder</source>
        <translation>编码者</translation>
    </message>
    <message>
        <source>Every role that writes code.</source>
        <translation>所有编写代码的角色。</translation>
    </message>
    <message>
        <source>Find one that has PyTorch</source>
        <translation>自动查找带 PyTorch 的解释器</translation>
    </message>
    <message>
        <source>For each run of a candidate.</source>
        <translation>针对候选的每次运行。</translation>
    </message>
    <message>
        <source>For the choice of parents.</source>
        <translation>用于选择父代。</translation>
    </message>
    <message>
        <source>Grader</source>
        <translation>评分者</translation>
    </message>
    <message>
        <source>How many earlier kernels the Optimizer sees, ranked by speed.</source>
        <translation>优化者能看到多少个按速度排序的早期核函数。</translation>
    </message>
    <message>
        <source>How many kernels are kept to inherit from.</source>
        <translation>保留多少个核函数供后代继承。</translation>
    </message>
    <message>
        <source>How often a failure is repaired before its approach is given up.</source>
        <translation>一次失败最多修复几次，之后放弃该思路。</translation>
    </message>
    <message>
        <source>How often the Verifier may ask for another plan.</source>
        <translation>验证者最多可要求重新规划几次。</translation>
    </message>
    <message>
        <source>How often the built-in tuner tries other constants on each of a model&apos;s kernels.</source>
        <translation>内置调参器对模型的每个核函数尝试其他常量的次数。</translation>
    </message>
    <message>
        <source>Independent runs side by side, each with all the rounds.</source>
        <translation>并行的独立运行，每个都有全部轮次。</translation>
    </message>
    <message>
        <source>Judge</source>
        <translation>评判者</translation>
    </message>
    <message>
        <source>Marks the parts of the rubric that were not measured.</source>
        <translation>为评分标准中无法实测的部分打分。</translation>
    </message>
    <message>
        <source>Models and budgets</source>
        <translation>模型与预算</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>One NAME=VALUE a line, such as batch_size=16.</source>
        <translation>每行一个 NAME=VALUE，如 batch_size=16。</translation>
    </message>
    <message>
        <source>Pop&amp;ulation</source>
        <translation>种群大小(&amp;U)</translation>
    </message>
    <message>
        <source>Prices are for a million tokens. Keys come from the environment or from File &gt; Models and devices, and a study never holds one.</source>
        <translation>价格按每百万 token 计。密钥取自环境变量或“文件 &gt; 模型与设备”，研究中从不保存密钥。</translation>
    </message>
    <message>
        <source>Prompts and ablations</source>
        <translation>提示词与消融</translation>
    </message>
    <message>
        <source>Re&amp;pairs</source>
        <translation>修复次数(&amp;P)</translation>
    </message>
    <message>
        <source>Run even if the task is &amp;unfit</source>
        <translation>任务不合格时仍运行(&amp;U)</translation>
    </message>
    <message>
        <source>Run settings</source>
        <translation>运行设置</translation>
    </message>
    <message>
        <source>Sa&amp;mples</source>
        <translation>样本数(&amp;M)</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>See&amp;d</source>
        <translation>随机种子(&amp;D)</translation>
    </message>
    <message>
        <source>Task and device</source>
        <translation>任务与设备</translation>
    </message>
    <message>
        <source>The code, its errors and its counters always go in.
Documents, examples and lessons compete for this share of the prompt.</source>
        <translation>代码及其错误和计数器总会纳入。
文档、示例和经验争用提示词的这一份额。</translation>
    </message>
    <message>
        <source>The interpreter for PyTorch and Triton tasks.</source>
        <translation>用于 PyTorch 和 Triton 任务的解释器。</translation>
    </message>
    <message>
        <source>The provider&apos;s own</source>
        <translation>服务商默认</translation>
    </message>
    <message>
        <source>The speedup at which the search may stop.</source>
        <translation>达到此加速比后搜索即可停止。</translation>
    </message>
    <message>
        <source>The task&apos;s own</source>
        <translation>任务默认</translation>
    </message>
    <message>
        <source>These three can change only while nothing is running.</source>
        <translation>这三项只能在没有运行时更改。</translation>
    </message>
    <message>
        <source>Time budget, in &amp;seconds</source>
        <translation>时间预算秒数(&amp;S)</translation>
    </message>
    <message>
        <source>Triton</source>
        <translation>Triton</translation>
    </message>
    <message>
        <source>Tuner&apos;s tr&amp;ies</source>
        <translation>调参次数(&amp;I)</translation>
    </message>
    <message>
        <source>What the agents write. Only a PyTorch task gives a choice; CUDA is its default.</source>
        <translation>智能体编写的语言。只有 PyTorch 任务可选，默认为 CUDA。</translation>
    </message>
    <message>
        <source>Which hardware counters the agents see.</source>
        <translation>智能体能看到哪些硬件计数器。</translation>
    </message>
    <message>
        <source>auto, gpu, gpu:N, emulator, emulator:NAME, ssh://HOST or slurm. For several workers, part the devices with semicolons.</source>
        <translation>auto、gpu、gpu:N、emulator、emulator:NAME、ssh://HOST 或 slurm。如需多个工作进程，请用英文分号分隔各设备。</translation>
    </message>
    <message>
        <source>builtin, manual, openai:NAME, anthropic:NAME or ollama:NAME</source>
        <translation>builtin、manual、openai:NAME、anthropic:NAME 或 ollama:NAME</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::SetupDialog</name>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Models and devices</source>
        <translation>模型与设备</translation>
    </message>
    <message>
        <source>These settings last only until Warpsmith closes: %1</source>
        <translation>这些设置只保留到 Warpsmith 关闭：%1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::SizesModel</name>
    <message>
        <source>Checked</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Emulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>For correctness only. Odd sizes find faults at the edges.</source>
        <translation>仅用于检查正确性。不规整的规模能发现边界上的错误。</translation>
    </message>
    <message>
        <source>Run in full where there is no GPU, so keep these small.</source>
        <translation>没有 GPU 时会完整运行，所以请保持较小。</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>规模</translation>
    </message>
    <message>
        <source>Timed</source>
        <translation>计时</translation>
    </message>
    <message>
        <source>What the kernel is tuned for: use your real sizes.</source>
        <translation>核函数调优所针对的规模：请用实际规模。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::SourceWriter</name>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Export %1</source>
        <translation>导出 %1</translation>
    </message>
    <message>
        <source>Save the source</source>
        <translation>保存源代码</translation>
    </message>
    <message>
        <source>The export also replaces these files:
%1</source>
        <translation>导出还会替换这些文件：
%1</translation>
    </message>
    <message>
        <source>Warning: %1 has not passed the check.</source>
        <translation>警告：%1 未通过检查。</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::StartPage</name>
    <message>
        <source>Agents write and tune GPU kernels from hardware feedback. You accept, edit or veto each step. To tune your own, drop its CUDA or PyTorch file here.</source>
        <translation>智能体根据硬件反馈编写并调优 GPU 核函数。每一步由你接受、编辑或否决。要调优你自己的核函数，把它的 CUDA 或 PyTorch 文件拖到这里。</translation>
    </message>
    <message>
        <source>Bundled tasks</source>
        <translation>自带任务</translation>
    </message>
    <message>
        <source>Learn from a lesson</source>
        <translation>通过课程学习</translation>
    </message>
    <message>
        <source>Open the selected task</source>
        <translation>打开所选任务</translation>
    </message>
    <message>
        <source>Start from a bundled task</source>
        <translation>从自带任务开始</translation>
    </message>
    <message>
        <source>Warpsmith</source>
        <translation>Warpsmith</translation>
    </message>
    <message>
        <source>What this machine can do</source>
        <translation>本机能做什么</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Steering</name>
    <message>
        <source>Branch</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>Branch from %1</source>
        <translation>从 %1 分支</translation>
    </message>
    <message>
        <source>Evaluate candidates again, here or on another device</source>
        <translation>在此设备或其他设备上重新评估候选</translation>
    </message>
    <message>
        <source>Hints (%1)…</source>
        <translation>提示（%1）…</translation>
    </message>
    <message>
        <source>Hint…</source>
        <translation>提示…</translation>
    </message>
    <message>
        <source>Let the agents go on from the selected candidate, and not from the best</source>
        <translation>让智能体从所选候选而非最佳候选继续</translation>
    </message>
    <message>
        <source>Measure again…</source>
        <translation>重新测量…</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Tell the agents what to try, or what to leave alone</source>
        <translation>告诉智能体该尝试什么，或不要动什么</translation>
    </message>
    <message>
        <source>The agents now go on from %1.</source>
        <translation>智能体现在从 %1 继续。</translation>
    </message>
    <message>
        <source>The device whose numbers are shown</source>
        <translation>当前显示其数据的设备</translation>
    </message>
    <message>
        <source>The next run goes on from %1. Run (F5) starts it.</source>
        <translation>下次运行将从 %1 继续。按“运行”(F5) 开始。</translation>
    </message>
    <message>
        <source>Write a report</source>
        <translation>生成报告</translation>
    </message>
    <message>
        <source>Write a report…</source>
        <translation>生成报告…</translation>
    </message>
    <message>
        <source>Write the study as one HTML page</source>
        <translation>把研究写成一个 HTML 页面</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>正在写入 %1…</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::StepEditor</name>
    <message>
        <source>What the next attempt should do</source>
        <translation>下次尝试应做什么</translation>
    </message>
    <message>
        <source>What to do next</source>
        <translation>接下来做什么</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::StepView</name>
    <message>
        <source>  in %1</source>
        <translation>  位于 %1</translation>
    </message>
    <message>
        <source>As the engineer edited it</source>
        <translation>工程师编辑后的版本</translation>
    </message>
    <message>
        <source>Because: %1</source>
        <translation>原因：%1</translation>
    </message>
    <message>
        <source>Bottleneck</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Change: %1</source>
        <translation>改动：%1</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>Fault</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>For the next attempt</source>
        <translation>给下次尝试</translation>
    </message>
    <message>
        <source>It also inherits from %1.</source>
        <translation>它还继承自 %1。</translation>
    </message>
    <message>
        <source>Predicted against measured</source>
        <translation>预测与实测对照</translation>
    </message>
    <message>
        <source>Reason for the veto</source>
        <translation>否决理由</translation>
    </message>
    <message>
        <source>Reason for the veto: %1</source>
        <translation>否决理由：%1</translation>
    </message>
    <message>
        <source>Reflection</source>
        <translation>反思</translation>
    </message>
    <message>
        <source>Run (F5) lets the agents work on the reference. Each of their steps waits here for you to accept, edit or veto it. Or change the source yourself, and Evaluate (F6) it.</source>
        <translation>“运行”(F5) 让智能体着手改进参考实现。它们的每一步都会在此等你接受、编辑或否决。你也可以自己修改源代码，再“评估”(F6)。</translation>
    </message>
    <message>
        <source>Shown as the engineer edited it.</source>
        <translation>显示的是工程师编辑后的版本。</translation>
    </message>
    <message>
        <source>Shown whole, since the other text is in another language.</source>
        <translation>另一份文本使用不同的语言，因此完整显示。</translation>
    </message>
    <message>
        <source>Sizes that you set</source>
        <translation>你设置的规模</translation>
    </message>
    <message>
        <source>Subtask %1 of %2: %3</source>
        <translation>子任务 %1 / %2：%3</translation>
    </message>
    <message>
        <source>The built-in model tunes a kernel that exists. To write the first one from PyTorch, choose another model under Run settings.</source>
        <translation>内置模型只能调优已有的核函数。要从 PyTorch 写出第一个核函数，请在“运行设置”中选择其他模型。</translation>
    </message>
    <message>
        <source>The engineer&apos;s choice</source>
        <translation>工程师的选择</translation>
    </message>
    <message>
        <source>The profile does not show what was planned.</source>
        <translation>性能数据与计划不符。</translation>
    </message>
    <message>
        <source>The profile shows what was planned.</source>
        <translation>性能数据与计划相符。</translation>
    </message>
    <message>
        <source>The step in words</source>
        <translation>步骤的文字说明</translation>
    </message>
    <message>
        <source>The two texts are the same.</source>
        <translation>两份文本相同。</translation>
    </message>
    <message>
        <source>What came of it</source>
        <translation>后续结果</translation>
    </message>
    <message>
        <source>What the tests and the profile showed</source>
        <translation>测试和性能数据的结果</translation>
    </message>
    <message>
        <source>not in the profile</source>
        <translation>性能数据中没有</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::TimelineChart</name>
    <message>
        <source>%1
%2 on stream %3
Start: %4
Duration: %5
Gap before it: %6</source>
        <translation>%1
%2，位于流 %3
开始：%4
耗时：%5
之前的空隙：%6</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>%1 µs</source>
        <translation>%1 µs</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Copy or fill</source>
        <translation>拷贝或填充</translation>
    </message>
    <message>
        <source>Fill</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>Gap</source>
        <translation>空隙</translation>
    </message>
    <message>
        <source>Library call</source>
        <translation>库调用</translation>
    </message>
    <message>
        <source>Library kernel</source>
        <translation>库核函数</translation>
    </message>
    <message>
        <source>Own kernel</source>
        <translation>自有核函数</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Times are estimated</source>
        <translation>时间为估算值</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::TimelinePanel</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1: what ran is listed, but this device gives no times or order.</source>
        <translation>%1：已列出运行的内容，但此设备不提供时间和顺序。</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Gap before</source>
        <translation>之前的空隙</translation>
    </message>
    <message>
        <source>In</source>
        <translation>所属</translation>
    </message>
    <message>
        <source>Kernels and copies</source>
        <translation>核函数与拷贝</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>参考实现</translation>
    </message>
    <message>
        <source>The kernels, copies and gaps of one call are drawn here, once the reference or the selected candidate has been profiled.</source>
        <translation>参考实现或所选候选完成性能分析后，这里会画出一次调用中的核函数、拷贝和空隙。</translation>
    </message>
    <message>
        <source>copies and fills (%1) %2</source>
        <translation>拷贝和填充（%1）%2</translation>
    </message>
    <message>
        <source>gaps %1</source>
        <translation>空隙 %1</translation>
    </message>
    <message>
        <source>kernels (%1) %2</source>
        <translation>核函数（%1）%2</translation>
    </message>
    <message>
        <source>not timed</source>
        <translation>未计时</translation>
    </message>
    <message>
        <source>on the host %1</source>
        <translation>主机端 %1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::VerdictPanel</name>
    <message>
        <source> for %1</source>
        <translation>，属于 %1</translation>
    </message>
    <message>
        <source> on %1</source>
        <translation>，设备 %1</translation>
    </message>
    <message>
        <source>%1 % its own, %2 % in libraries</source>
        <translation>自有 %1 %，库 %2 %</translation>
    </message>
    <message>
        <source>%1 % of the FMA pipe, the nearer limit</source>
        <translation>FMA 流水线的 %1 %，这是更接近的上限</translation>
    </message>
    <message>
        <source>%1 % of the tensor pipe, the nearer limit</source>
        <translation>Tensor 流水线的 %1 %，这是更接近的上限</translation>
    </message>
    <message>
        <source>%1, slower than the reference</source>
        <translation>%1，比参考实现慢</translation>
    </message>
    <message>
        <source>%1; the reference&apos;s is %2</source>
        <translation>%1；参考实现为 %2</translation>
    </message>
    <message>
        <source>, at %1</source>
        <translation>，规模 %1</translation>
    </message>
    <message>
        <source>, spread %1 %, %2 samples</source>
        <translation>，离散度 %1 %，%2 次采样</translation>
    </message>
    <message>
        <source>, the weighted geometric mean of:</source>
        <translation>，为以下各项的加权几何平均：</translation>
    </message>
    <message>
        <source>; it takes %1</source>
        <translation>；其耗时 %1</translation>
    </message>
    <message>
        <source>A new best is measured again in a fresh process.</source>
        <translation>新的最佳候选会在全新的进程中复测。</translation>
    </message>
    <message>
        <source>A tie with %1: the difference is within the noise.</source>
        <translation>与 %1 持平：差异在噪声范围内。</translation>
    </message>
    <message>
        <source>Against %1</source>
        <translation>对比 %1</translation>
    </message>
    <message>
        <source>Both sides may use TF32.</source>
        <translation>双方都可以使用 TF32。</translation>
    </message>
    <message>
        <source>CUB or CUTLASS that is compiled into a candidate counts as its own.</source>
        <translation>编译进候选的 CUB 或 CUTLASS 算作其自有代码。</translation>
    </message>
    <message>
        <source>Checked</source>
        <translation>已检查</translation>
    </message>
    <message>
        <source>Confirmed</source>
        <translation>已复测</translation>
    </message>
    <message>
        <source>Counters: %1</source>
        <translation>计数器：%1</translation>
    </message>
    <message>
        <source>Counting the bytes that the task must move. Near 100 % there is nothing left to gain.</source>
        <translation>按任务必须搬运的字节数计算。接近 100 % 时就没有提升空间了。</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Evaluate (F6) checks, times and profiles it.</source>
        <translation>“评估”(F6) 会对它检查、计时并做性能分析。</translation>
    </message>
    <message>
        <source>Faster than %1 by %2</source>
        <translation>比 %1 快 %2</translation>
    </message>
    <message>
        <source>How busy this candidate keeps the pipe. Another algorithm may need less.</source>
        <translation>此候选使该流水线达到的繁忙程度。换一种算法可能需要更少。</translation>
    </message>
    <message>
        <source>It need not be this machine&apos;s.</source>
        <translation>不一定是本机的设备。</translation>
    </message>
    <message>
        <source>It was evaluated on another device, %1, whose times do not compare.</source>
        <translation>它是在另一台设备 %1 上评估的，时间不可比较。</translation>
    </message>
    <message>
        <source>Its own arithmetic</source>
        <translation>自身的算术运算</translation>
    </message>
    <message>
        <source>Kernel time</source>
        <translation>核函数耗时</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>Not timed, so there is no speedup to show.</source>
        <translation>未计时，所以没有加速比。</translation>
    </message>
    <message>
        <source>Not yet checked.</source>
        <translation>尚未检查。</translation>
    </message>
    <message>
        <source>Not yet profiled.</source>
        <translation>尚未做性能分析。</translation>
    </message>
    <message>
        <source>Not yet timed.</source>
        <translation>尚未计时。</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>峰值显存</translation>
    </message>
    <message>
        <source>Physical floor</source>
        <translation>物理下限</translation>
    </message>
    <message>
        <source>Reaches</source>
        <translation>达到</translation>
    </message>
    <message>
        <source>Sizes: %1</source>
        <translation>规模：%1</translation>
    </message>
    <message>
        <source>Slower than %1 by %2</source>
        <translation>比 %1 慢 %2</translation>
    </message>
    <message>
        <source>TF32 is off on both sides.</source>
        <translation>双方都关闭了 TF32。</translation>
    </message>
    <message>
        <source>The device that gave this time. It need not be this machine&apos;s.</source>
        <translation>给出此时间的设备，不一定是本机的。</translation>
    </message>
    <message>
        <source>The least time that the unavoidable work could take on this device.</source>
        <translation>必不可少的工作在此设备上所需的最短时间。</translation>
    </message>
    <message>
        <source>The most device memory that a call held beyond its arguments.</source>
        <translation>一次调用在参数之外最多占用的显存。</translation>
    </message>
    <message>
        <source>The reference</source>
        <translation>参考实现</translation>
    </message>
    <message>
        <source>The reference was timed there too.</source>
        <translation>参考实现也是在那里计时的。</translation>
    </message>
    <message>
        <source>The reference&apos;s time over this candidate&apos;s.</source>
        <translation>参考实现的耗时除以此候选的耗时。</translation>
    </message>
    <message>
        <source>The reference: %1</source>
        <translation>参考实现：%1</translation>
    </message>
    <message>
        <source>The time is the median. The spread is the interquartile range.</source>
        <translation>时间取中位数，离散度为四分位距。</translation>
    </message>
    <message>
        <source>This task cannot tell a right answer from a wrong one.</source>
        <translation>此任务无法区分答案的对错。</translation>
    </message>
    <message>
        <source>Time: %1</source>
        <translation>时间：%1</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>警告：%1</translation>
    </message>
    <message>
        <source>Work is under way. Its verdict and its time come with its evaluation.</source>
        <translation>工作正在进行。评估后即有判定和时间。</translation>
    </message>
    <message>
        <source>Worker</source>
        <translation>工作进程</translation>
    </message>
    <message>
        <source>best so far</source>
        <translation>目前最佳</translation>
    </message>
    <message>
        <source>eager PyTorch</source>
        <translation>PyTorch eager 模式</translation>
    </message>
    <message>
        <source>no, it was measured in one process</source>
        <translation>否，只在一个进程中测量过</translation>
    </message>
    <message>
        <source>not measured: %1</source>
        <translation>未测量：%1</translation>
    </message>
    <message>
        <source>yes, in a fresh process</source>
        <translation>是，在全新的进程中</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Workbench</name>
    <message>
        <source>A study file is made when you first run or evaluate.</source>
        <translation>首次运行或评估时会创建研究文件。</translation>
    </message>
    <message>
        <source>Looking for a device…</source>
        <translation>正在查找设备…</translation>
    </message>
    <message>
        <source>No candidate has passed the check yet, so there is no best one.</source>
        <translation>还没有候选通过检查，所以没有最佳候选。</translation>
    </message>
    <message>
        <source>No device</source>
        <translation>没有设备</translation>
    </message>
    <message>
        <source>Spent: %1</source>
        <translation>已用：%1</translation>
    </message>
    <message>
        <source>Stale: the numbers shown are of %1, and not of your edit. Evaluate (F6) measures it.</source>
        <translation>已过时：显示的数字属于 %1，而非你的修改。“评估”(F6) 可测量它。</translation>
    </message>
    <message>
        <source>Study: %1</source>
        <translation>研究：%1</translation>
    </message>
    <message>
        <source>The last run failed: %1</source>
        <translation>上次运行失败：%1</translation>
    </message>
    <message>
        <source>The window was not closed properly. What you were typing is back.</source>
        <translation>窗口上次未正常关闭。你当时输入的内容已恢复。</translation>
    </message>
    <message>
        <source>There is no sandbox, so code that you did not write has not been run.</source>
        <translation>没有沙箱，因此未运行不是你编写的代码。</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::WorkerList</name>
    <message>
        <source>%1 busy</source>
        <translation>%1 个忙碌</translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation>%1 个失败</translation>
    </message>
    <message>
        <source>%1 idle</source>
        <translation>%1 个空闲</translation>
    </message>
    <message>
        <source>%1 lost</source>
        <translation>%1 个失联</translation>
    </message>
    <message>
        <source>%1 not started</source>
        <translation>%1 个未启动</translation>
    </message>
    <message>
        <source>%1 pending</source>
        <translation>%1 个排队中</translation>
    </message>
    <message>
        <source>%1 starting</source>
        <translation>%1 个启动中</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>沙箱</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Worker</source>
        <translation>工作进程</translation>
    </message>
    <message>
        <source>Workers: %1</source>
        <translation>工作进程：%1</translation>
    </message>
    <message>
        <source>busy</source>
        <translation>忙碌</translation>
    </message>
    <message>
        <source>confined</source>
        <translation>已隔离</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>lost</source>
        <translation>失联</translation>
    </message>
    <message>
        <source>no device</source>
        <translation>无设备</translation>
    </message>
    <message>
        <source>not started</source>
        <translation>未启动</translation>
    </message>
    <message>
        <source>pending</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>starting</source>
        <translation>启动中</translation>
    </message>
    <message>
        <source>unconfined</source>
        <translation>未隔离</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::WorkersPanel</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Candidates are ranked on %1. Other GPUs measure the best ones too, and an emulator beside a GPU stands by.</source>
        <translation>候选按 %1 上的结果排名。其他 GPU 也会测量最佳候选；有 GPU 时模拟器处于待命状态。</translation>
    </message>
    <message>
        <source>Each worker times its own reference. If one is lost, its evaluation is tried again.</source>
        <translation>每个工作进程各自为参考实现计时。某个进程失联时，它的评估会重试。</translation>
    </message>
    <message>
        <source>End them, and give their GPUs and Slurm jobs back</source>
        <translation>结束它们，并归还其 GPU 和 Slurm 作业</translation>
    </message>
    <message>
        <source>Release the workers</source>
        <translation>释放工作进程</translation>
    </message>
    <message>
        <source>Start the workers</source>
        <translation>启动工作进程</translation>
    </message>
    <message>
        <source>Start them before there is work, and try again those that failed</source>
        <translation>在有工作之前先启动，并重试失败的进程</translation>
    </message>
    <message>
        <source>They start when you first run or evaluate. Run settings names the devices.</source>
        <translation>它们会在首次运行或评估时启动。设备在“运行设置”中指定。</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>工作进程</translation>
    </message>
</context>
</TS>
