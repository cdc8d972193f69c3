"""Personal names."""

SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙朱胡郭林罗郑梁谢宋唐韩冯邓曹彭肖董袁潘蒋蔡杜苏魏吕丁沈姚卢姜崔谭陆汪廖贾韦邹孟熊秦邱"
    "尹薛闫阎侯陶黎贺郝龚邵覃莫孔汤邢葛樊殷倪庞翟詹耿聂俞柯鲍裴祁阮欧萧赖洪傅岳柳"
)
"""Common surnames in simplified script, less those that are more often words of their own, such as 高 and 于."""
