# Model-written requests in the other language, each with the title of the demo paper that it asks for.
across:
  windowing a chirp for pulse compression: 线性调频信号的脉冲压缩与加窗
  Doppler tolerance of Barker codes: 相位编码信号的脉冲压缩与多普勒容限
  frequency-domain digital pulse compression: 用FFT实现频域数字脉冲压缩
  nonlinear frequency modulation waveform design: 非线性调频波形的低旁瓣设计
  blind speeds in moving target indication: 动目标显示中的杂波对消与盲速
  cell-averaging false alarm detection at clutter edges: 单元平均恒虚警检测在杂波边缘的表现
  detecting small targets in sea clutter: 海杂波背景下的小目标检测
  drone detection: 低空慢速无人机的微多普勒检测
  interacting multiple model tracking: 机动目标跟踪的交互多模型算法
  multi-target data association: 密集杂波中的多目标数据关联
  monopulse angle measurement: 单脉冲测角与角闪烁
  synthetic aperture radar imaging: 合成孔径雷达的距离多普勒成像算法
  airborne radar motion compensation and autofocus: 机载合成孔径雷达的运动补偿与自聚焦
  inverse synthetic aperture radar: 逆合成孔径雷达的平动补偿
  phased array beam scanning: 相控阵天线的波束扫描与栅瓣
  adaptive beamforming: 自适应波束形成与副瓣对消
  frequency agility against jamming: 频率捷变对抗瞄准式干扰
  low transmitter output power: 雷达发射机输出功率下降的排查
  intermittent faults from poor slip ring contact: 汇流环接触不良引起的间歇故障
  motor overheating: 电机过热的原因与排查
  built-in test of transmit and receive modules: 相控阵收发组件的机内测试
  脉冲压缩的距离旁瓣: Pulse compression and range sidelobes
  相位编码波形的多普勒容限: Doppler tolerance of phase-coded waveforms
  杂波中的恒虚警率检测: Constant false alarm rate detection in clutter
  用多个卡尔曼滤波器跟踪机动目标: Tracking a manoeuvring target with several Kalman filters

# On which the library has nothing.
absent:
  - braised pork
  - medieval poetry
  - treatment of diabetes
  - monetary policy and inflation
  - coral reef ecology
  - concrete bridge foundations
  - teaching children to read
  - wheat breeding
  - football tactics
  - contract law
  - 红烧肉
  - 唐诗的格律
  - 糖尿病的治疗
  - 货币政策
  - 珊瑚礁生态
  - 小麦育种
