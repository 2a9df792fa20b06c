"""What several productivity families need."""

from datetime import date, datetime, timedelta

from clawgym.tasks.common.dates import DAY

ZONES = {"en": "Europe/London", "zh": "Asia/Shanghai"}
PROJECTS = {
    "en": ("Atlas", "Beacon", "Cobalt", "Drift", "Ember", "Falcon", "Granite", "Harbour", "Juniper", "Lantern"),
    "zh": ("北斗", "长风", "青鸟", "磐石", "星河", "白鹭", "远帆", "春晓", "惊蛰", "灯塔"),
}
DELIVERABLES = {
    "en": (
        *("pricing deck", "risk register", "test plan", "launch checklist", "budget forecast", "user survey"),
        *("training guide", "press release", "vendor shortlist", "demo script", "migration plan", "status report"),
    ),
    "zh": (
        *("报价方案", "风险清单", "测试计划", "上线检查表", "预算测算", "用户问卷"),
        *("培训手册", "新闻稿", "供应商名单", "演示脚本", "迁移方案", "进度报告"),
    ),
}
HALF_HOUR = timedelta(minutes=30)


def next_monday(now: datetime) -> date:
    return now.date() + (7 - now.weekday()) * DAY


def office_time(day: date, half_hours: int, now: datetime) -> datetime:
    """So many half hours after 09:00 on `day`, in the time zone of `now`."""
    return datetime(day.year, day.month, day.day, 9 + half_hours // 2, half_hours % 2 * 30, tzinfo=now.tzinfo)
