# Wrong: it keeps a repeated word only once.
class Solution:
    def groupAnagrams(self, strs: List[str]) -> List[List[str]]:
        groups = defaultdict(list)
        for word in dict.fromkeys(strs):
            groups["".join(sorted(word))].append(word)
        return list(groups.values())
