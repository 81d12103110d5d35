# Wrong: it adds up the letter codes.
class Solution:
    def groupAnagrams(self, strs: List[str]) -> List[List[str]]:
        groups = defaultdict(list)
        for word in strs:
            groups[sum(map(ord, word))].append(word)
        return list(groups.values())
