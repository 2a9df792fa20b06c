"""What the manager in `workforce_planning` can be asked, and answers."""

from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics

WORK = """call/ticket/contact/volume/enquiry/inquiry/case/workload/demand/conversation/caller/ring/phone in
    /interaction/query/电话/来电/话务/工单/咨询/业务量/进线/通/通话/呼叫/呼入/接听"""
PEOPLE = """agent/staff/people/employee/rep/person/team/worker/adviser/advisor/operator/handler/head/colleague
    /anyone/客服/坐席/员工/人/团队/话务员/接线员/专员/同事/人手"""
BUSY = """peak/busiest/busy/season/seasonal/seasonality/spike/surge/holiday/highest/christmas/december/black friday
    /rush/worst week/heaviest/festive/旺季/高峰/峰值/最忙/季节/大促/最多/双十一/双11/年底/春节/过年/忙季/忙的时候
    /爆仓/高峰期/节假日"""
AFTER = """wrap up/wrapup/wrap/after call/post call/acw/notes/write up/writing up/paperwork/admin/log/follow up
    /after each call/after the call/after a call/afterwards/hang up/hung up/logging/type up/typing up/record keeping
    /update the system/crm/disposition/tidy up/between calls/call ends/话后/后处理/小结/记录/录入/挂断/挂机/挂了
    /整理/事后/善后/收尾/录单/录工单/写单/填单/备注/登记/通话结束/打完/接完/挂电话"""
AWAY = """shrinkage/absence/absenteeism/sick/sickness/vacation/time off/pto/annual leave/breaks/training/meeting
    /productive/unproductive/productivity/utilisation/off the phone/away from/illness/ill/holidays/lunch/coaching
    /non phone/offline/off phone/unavailable/downtime/损耗/请假/休假/病假/缺勤/培训/开会/会议/休息/利用率/有效工时
    /出勤率/非生产/小休/年假/事假/吃饭/午休/离席/例会/不在线/不能接/接不了/不接电话/折损/损失/假期"""
PART = """part time/part timer/parttime/half time/fte/ftes/full time equivalent/reduced hours/shorter hours
    /fewer hours/short hours/half days/job share/not full time/aren't full time/less than full time/reduced schedule
    /shorter week/short week/reduced contract/兼职/半职/非全日制/折合/半天/小时工/钟点/半日/非全职/不是全职/半班"""

VOLUME = Topic(
    "volume",
    "How many calls come in each week",
    cues=f"""call volume/volume/话务量/业务量/来电量/进线量/咨询量/工单量/电话量/呼入量/接听量/通话量/呼叫量,
        how many/number of/多少/几 + {WORK}, {WORK} + week/weekly/a day/daily/周/星期/每天, {WORK} + come in/receive
        /get/take/field/接/打进 + how many/多少, week/weekly/周/星期 + 接/打来/进来/receive/come in/get + how many
        /多少, weekly/week/每周/周 + inbound/incoming/count/量""",
    hints="receive incoming inbound traffic 接到 呼入",
    en=["How many calls do you get a week?", "What is your call volume?"],
    zh=["每周有多少通来电？", "现在的话务量是多少？"],
    says={
        "even": Phrase("We get {calls:,} calls a week, all year round.", zh="每周 {calls:,} 通电话，全年都差不多。"),
        "average": Phrase(
            "It's {calls:,} calls a week, [taking the year as a whole|if I divide the year by 52].",
            zh="全年平均下来，每周 {calls:,} 通电话。",
        ),
    },
)
PEAK = Topic(
    "peak",
    "How much busier the busiest time of year is",
    cues=f"""{BUSY}/busier/heavier/quieter/time of year/times of year/time of the year/which month/go mad/go crazy
        /swamped/更忙/淡季/哪个月/什么时候最/哪段时间/打爆/特别忙/特别多, {BUSY} + {WORK}/average/week/周/平均,
        {BUSY} + how many/多少 + {WORK}, vary/fluctuate/uneven/steady/波动/平稳 + {WORK}/year/全年, busiest week
        /peak week/busiest weeks/最忙的一周/最大的一周/最忙的那周 + {WORK}/多少/how many, busiest week/peak week
        /最忙的一周 + next year/明年, even/constant/same/flat/consistent + across the year/all year/year round
        /throughout the year/through the year""",
    hints="december christmas rush winter 年底 节日",
    en=["How much busier is your peak season?", "What is the call volume in your busiest week?"],
    zh=["旺季比平时忙多少？", "高峰期的话务量有多大？"],
    says={
        "none": Phrase("Not even the holidays bring a busy season.", zh="连节假日都不比平时忙，没有旺季。"),
        "some": Phrase("Our busiest weeks run {above}% above the average.", zh="最忙的几周比全年平均高 {above}%。"),
    },
)
GROWTH = Topic(
    "growth",
    "The growth in calls expected next year",
    cues=f"""~grow/forecast/projection, ~grow/forecast/change + {WORK}/next year/明年, {WORK} + next year/明年,
        next year/明年/~grow + how many/多少 + {WORK}, ~year_ahead + {WORK}/more/busier/higher/bigger/多/业务,
        ~year_ahead + ~grow + {WORK}""",
    hints="outlook expected bigger 趋势 预估",
    en=["How much growth do you expect next year?", "Will call volume increase?"],
    zh=["明年预计增长多少？", "话务量还会涨吗？"],
    says={
        "none": Phrase("Next year should be just like this one.", zh="预计明年的话务量和今年持平。"),
        "some": Phrase(
            "We expect {more}% more calls next year, in every week.", zh="预计明年每周的来电都比今年多 {more}%。"
        ),
    },
)
HANDLING = Topic(
    "handle_time",
    "How long a call takes",
    cues=f"""handle time/handling time/aht/talk time/call length/call duration/处理时长/通话时长/处理时间/通话时间
        /平均时长, how long/minute/duration/length/how much time/多久/多长/分钟/时长/耗时 + {WORK}/handle/each one
        /处理/通话, how many minutes/多少分钟/几分钟 + {WORK}, including/连同/包括/加上/含 + {AFTER} + how long/多久
        /多长/分钟/时长 + {WORK}, on the line/on the phone/聊/讲/说/通电话/每通/一通/单通 + how long/minute/多久
        /多长/分钟/时间""",
    hints="resolve conversation takes 解决",
    en=["What is your average handle time?", "How long does a call take?"],
    zh=["平均处理时长是多少？", "一通电话要几分钟？"],
    says={
        "whole": Phrase(
            "Our records show {minutes} minutes a call, with all the work that goes with it.",
            zh="查了记录，每通电话平均 {minutes} 分钟，相关的工作全都算在内。",
        ),
        "talk": Phrase(
            "The phone system shows {minutes} minutes a call, [from hello to goodbye|from picking up to hanging up].",
            zh="电话系统显示，每通从接起到挂断平均 {minutes} 分钟。",
        ),
    },
)
WRAP = Topic(
    "wrap_up",
    "Time spent on a call after it ends, such as notes",
    cues=f"""{AFTER}/caller has gone/caller hangs up/call is over/call has ended/call finishes/put the phone down
        /next call/下一通/下一个电话/挂断后/挂完, {AFTER} + time/how long/minute/work/{WORK}/时间/多久/时长/分钟,
        {AFTER} + how long/minute/多久/分钟 + {WORK}, after/后 + call/电话/通话 + work/time/anything/do/task/工作
        /处理, 话后/事后/after call/post call + 处理时间/处理时长/handling time, after/once/后 + caller/call/电话
        + to do/还要/还得, 结束后/结束以后/结束之后/挂断后/打完以后 + {WORK}/分钟/多久, 结束后/结束以后/结束之后
        + 每通/一通/几分钟/多少分钟""",
    hints="crm documentation extra 系统 填写",
    en=["How much wrap-up time follows each call?", "Is there any after-call work?"],
    zh=["话后处理要多久？", "挂断之后还要写小结吗？"],
    says={
        "none": Phrase(
            "Notes take no extra time, so the figure to go by is the length of a call.",
            zh="写小结不另占时间，所以看每通电话的时长就行。",
        ),
        "some": Phrase(
            "Writing up a call takes another {seconds} seconds.", zh="每通电话挂断后还要花 {seconds} 秒写小结。"
        ),
    },
)
HOURS = Topic(
    "hours",
    "The paid hours in a full-time week",
    cues=f"""paid hours/contracted hours/working hours/work week/workweek/working week/weekly hours/hours a week
        /hours per week/shift/contracted week/standard week/full week is/nine to five/hours a day/工时/工作时间
        /工作时长/班次/计薪/标准工时/周工时/几个钟/一天几小时/几小时班/上几天/朝九晚五, hours/小时 + week/paid
        /contract/full time/full timer/{PEOPLE}/周/全职/工作/上班, full time/full timer/全职 + week/contract/周
        + how long/多长/多久/hours, contracted/contract/合同 + full timer/full time/week/全职/每周""",
    hints="schedule standard 排班 合同",
    en=["How many hours a week is a full-time agent paid for?", "What are the contracted hours?"],
    zh=["全职员工每周工作多少小时？", "每周的带薪工时是多少？"],
    says=Phrase("A full-timer is paid for {paid} hours a week.", zh="全职员工每周带薪 {paid} 小时。"),
)
SHRINKAGE = Topic(
    "shrinkage",
    "The share of paid time lost to leave, sickness, breaks and training",
    cues=f"""{AWAY}/off sick/absent/leave days/days off/away/旷工/请多少假/离岗时间/杂事, {AWAY}/holiday/leave
        + time/hours/paid/share/percent/percentage/时间/工时/小时, share/percent/percentage/fraction/proportion
        /how much of/比例/占 + time/hours/时间/工时 + paid/lost/spent/available/phone/call/带薪/接电话/实际, time
        /hours + lost/not available/unavailable, really/actually/available/effective/productive/实际/真正 + hours
        /time/时间/小时/工时 + for calls/on calls/on the phone/taking calls/handling calls/接电话/处理来电/接听,
        really have/actually have/actually spend/really spend/实际能/真正能 + hours/time/时间/小时, really/actually
        + have/spend/available + for calls/on calls + hours, ~share + hours/time/工时/时间, {AWAY} + ~share, ~share
        + 工时/paid hours/paid time + lost/lose/go/掉/用在/花在, ~not + on calls/on the phone/taking calls/answering
        /接电话/接线/接听/在线 + paid/time/week/hours/时间/工时/带薪, paid week/paid time/paid day/带薪时间/上班时间
        + how much of/多少/~share + ~not/lost/goes""",
    hints="lunch coaching offline overhead 午休 离线",
    en=["What is your shrinkage?", "How much paid time goes on sickness or training?"],
    zh=["工时损耗率是多少？", "请假培训占多少时间？"],
    says=Phrase(
        "Leave, sickness, breaks and training take {away}% of paid time, in any season.",
        zh="休假、病假、休息和培训合计占带薪时间的 {away}%，全年如此。",
    ),
)
STAFF = Topic(
    "staff",
    "How many agents the team has today",
    cues=f"""headcount/head count/team size/staffing/roster/rota/on the books/workforce/strength/in post/on staff
        /人数/编制/在职/在岗/多少人/几个人/人手/班底/团队规模/几号人/多少号人/在编, how many/number of/how big
        /how large/size/多少/几/规模 + {PEOPLE}, how many/多少 + {PEOPLE} + ~now/payroll/employ, how many/多少/几
        + answer/man/work/employ/接电话 + {PEOPLE}""",
    hints="roster workforce employed 名册",
    en=["How many agents do you have today?", "What is your current headcount?"],
    zh=["现在有多少名客服？", "团队目前的人数是多少？"],
    says={
        "full": Phrase("We have {heads} agents, all full-time.", zh="现在有 {heads} 名客服，都是全职。"),
        "mixed": Phrase(
            "There are {heads} names on the rota, [though afternoons are thinner|counting the mornings-only crowd].",
            zh="排班表上有 {heads} 个人，只上上午班的也算在内。",
        ),
    },
)
PART_TIME = Topic(
    "part_time",
    "How many of the agents work part-time",
    cues=f"""{PART}/mornings/afternoons/上午/下午, {PART}/mornings + {PEOPLE}/hours/小时, {PART}/mornings + how many
        /多少/几 + {PEOPLE}/hours/小时, all/everyone/of those/of them/of these/of the/都是/其中 + full time/全职,
        {PART} + 每周/一周/week + 小时/hours""",
    hints="reduced split mix 钟点",
    en=["How many of them are part-time?", "Is everyone full-time?"],
    zh=["其中有多少是兼职？", "都是全职吗？"],
    says={
        "none": Phrase("We offer no part-time contracts or job shares.", zh="我们不设兼职或半天班的岗位。"),
        "some": Phrase(
            "Of those on the rota, {halves} work half of full-time hours. The rest are full-time.",
            zh="其中 {halves} 人的工时是全职的一半，其余都是全职。",
        ),
    },
)
GO = """attrition/turnover/leaver/quit/resign/resignation/retire/churn/depart/departure/notice/retention/to leave
    /leaving/will leave/walk out/move on/moving on/hand in/exits/backfill/replace/离职/流失/辞职/退休/要走/会走/离开
    /流动/走掉/走人/不干/跳槽/减员/离岗/离队/走几/走多少/要离"""
LEAVERS = Topic(
    "leavers",
    "How many agents are expected to leave",
    cues=f"""{GO}/they're going/they are going/plan to go/about to go/提离职/想走/打算走/准备走, {GO}/lose/leave
        + {PEOPLE}/anyone/next year/明年, {GO}/lose/leave + how many/多少/几 + {PEOPLE}, still be/stay/remain
        /staying/仍在职/还在职/留下/留任 + {PEOPLE}/how many/多少, still be there/still be with/still be here
        /still be employed + {PEOPLE}/how many, plan starts/计划开始 + {PEOPLE}/在职 + how many/多少, {PEOPLE} + 走
        /lose/go + ~year_ahead/~yearly/expect/预计, expect/likely/going/预计/估计 + lose/leave/走, how many + left
        /went + last year/a year/this year, 走了 + 几个/多少""",
    hints="replace backfill exits 替补",
    en=["How many agents do you expect to leave?", "What is your attrition?"],
    zh=["预计会有多少人离职？", "人员流失情况怎么样？"],
    says={
        "none": Phrase("We don't expect anyone to leave.", zh="预计没有人离职。"),
        "some": Phrase(
            "We expect to lose {going} full-timers before the plan starts, and nobody else.",
            zh="新计划开始前预计有 {going} 名全职员工离职，此外没有了。",
        ),
    },
)
BUDGET = Topic(
    "budget",
    "Pay, and the budget for hiring",
    cues=f"""budget/salary/wage/afford/cost/~budget/money/funds/pay rate/hourly rate/remuneration/预算/工资/薪资
        /成本/薪/待遇/多少钱/费用/资金, spend/花/拨/批 + hire/hiring/recruit/recruitment/招, pay/earn/paid
        + {PEOPLE} + how much/what do/what does/what are, ~budget/多少钱/费用 + hire/recruit/招人/招聘""",
    en=["What is your hiring budget?", "What salary do you offer?"],
    zh=["招聘预算是多少？", "工资水平怎么样？"],
    says=Phrase("The budget will be set from your figure.", zh="预算等你的数字出来再定。"),
)
TOPICS = Topics(
    *(VOLUME, PEAK, GROWTH, HANDLING, WRAP, HOURS, SHRINKAGE, STAFF, PART_TIME, LEAVERS, BUDGET),
    unknown="""service level/sla/wait time/abandon/opening hours/operating hours/overtime/chatbot/outsource
        /satisfaction/software/phone system/which system/服务水平/接通率/等待/营业时间/加班/外包/满意度/软件
        /什么系统, how long/多久 + hire/recruit/onboard/招聘""",
)
